-- Attaches Neovim's client to `cplusc lsp`. All buffers share one server, which so sees their
-- unsaved text.
local config = { name = "cplusc", cmd = { "cplusc", "lsp" }, root_dir = vim.fn.getcwd() }

if vim.lsp.start then
  vim.lsp.start(config, { reuse_client = function(client) return client.name == config.name end })
else
  -- Neovim 0.7.
  if not (vim.g.cplusc_client and vim.lsp.get_client_by_id(vim.g.cplusc_client)) then
    vim.g.cplusc_client = vim.lsp.start_client(config)
  end
  if vim.g.cplusc_client then
    vim.lsp.buf_attach_client(0, vim.g.cplusc_client)
  end
  vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
  vim.bo.tagfunc = "v:lua.vim.lsp.tagfunc"
end
