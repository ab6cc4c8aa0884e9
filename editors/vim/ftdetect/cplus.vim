autocmd BufNewFile,BufRead *.cp,*.q,*.monitors,*.kb,*.mu,*.dr,*.bc+ set filetype=cplus
