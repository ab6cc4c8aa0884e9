-- Edits a spec in Neovim, through its own LSP client. It waits for conditions, never for a time.
local PATIENCE_MS = 120000

local function await(what, condition)
  assert(vim.wait(PATIENCE_MS, condition, 5), "waited in vain for " .. what)
end

local function same(found, wanted)
  assert(vim.deep_equal(found, wanted), vim.inspect(found) .. " is not " .. vim.inspect(wanted))
end

local function contains(text, part)
  assert(text:find(part, 1, true), text .. " lacks " .. part)
end

local function lines_of(name)
  return vim.api.nvim_buf_get_lines(vim.fn.bufnr(name), 0, -1, true)
end

local function edit(name)
  vim.cmd("hide edit " .. name)
  await("the server", function()
    local clients = vim.lsp.get_clients and vim.lsp.get_clients({ bufnr = 0 })
    local _, client = next(clients or vim.lsp.buf_get_clients(0))
    return client and client.initialized
  end)
end

local function go(pattern)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search(pattern, "c") > 0, "there is no " .. pattern)
end

local function await_diagnostics(name, count)
  local buffer = vim.fn.bufnr(name)
  await(count .. " diagnostics in " .. name, function()
    return #vim.diagnostic.get(buffer) == count
  end)
  return vim.diagnostic.get(buffer)
end

local function ask(feature)
  local parameters = vim.lsp.util.make_position_params(0, "utf-16")
  local answers = vim.lsp.buf_request_sync(0, "textDocument/" .. feature, parameters, PATIENCE_MS)
  local _, answer = next(answers)
  return assert(answer.result, vim.inspect(answer))
end

local function await_quickfix(command)
  vim.fn.setqflist({})
  vim.fn.setloclist(0, {})
  local window = vim.api.nvim_get_current_win()
  command()
  await("a list", function()
    return #vim.fn.getqflist() + #vim.fn.getloclist(window) > 0
  end)
  local items = vim.list_extend(vim.fn.getqflist(), vim.fn.getloclist(window))
  vim.api.nvim_set_current_win(window)
  vim.cmd("cclose | lclose")
  return items
end

local function group_at(pattern)
  go(pattern)
  return vim.fn.synIDattr(vim.fn.synID(vim.fn.line("."), vim.fn.col("."), true), "name")
end

vim.fn.writefile({
  ":- sorts room. :- objects hall, '😀' :: room. :- variables R :: room.",
  ":- constants lit(room) :: inertialFluent; push(room) :: exogenousAction.",
}, "names.cp")
vim.fn.writefile({
  ":- include 'names.cp'.  % caused",
  "/* 😀 */ push(R) causes lit(R).",
  "nonexecutable push('😀') if lit(hall).",
}, "lamp.cp")
vim.fn.writefile({ ":- property label :: safe; invariant :: count[R | lit(R)] < 3." }, "lamp.q")

local steps = {}
local function step(name, action)
  table.insert(steps, { name, action })
end

step("highlighting", function()
  edit("lamp.q")
  same({ group_at(":-"), group_at("label"), group_at("safe"), group_at("count"), group_at("3") },
    { "cplusDirective", "cplusClause", "", "cplusFunction", "cplusNumber" })
  edit("lamp.cp")
  same({ group_at("names"), group_at("caused"), group_at("😀"), group_at("causes"), group_at("R") },
    { "cplusQuoted", "cplusComment", "cplusComment", "cplusConnective", "cplusVariable" })
  same({ group_at("nonexecutable"), vim.bo.commentstring }, { "cplusLaw", "% %s" })
end)

step("an error as it is typed, and its quick fix", function()
  go("lit(R)")
  vim.cmd("normal! lro")
  local diagnostic = await_diagnostics("lamp.cp", 1)[1]
  contains(diagnostic.message, "did you mean 'lit'?")
  same(lines_of("lamp.cp")[2]:sub(diagnostic.col + 1, diagnostic.end_col), "lot(R)")
  vim.ui.select = function(actions, _, choose) choose(actions[1]) end
  vim.lsp.buf.code_action()
  await_diagnostics("lamp.cp", 0)
  same(lines_of("lamp.cp")[2], "/* 😀 */ push(R) causes lit(R).")
end)

step("hover", function()
  go("lit(hall")
  local text = ask("hover").contents.value
  contains(text, "Kind: `inertialFluent`")
  contains(text, "Domain `boolean`")
  contains(text, "push(R) causes lit(R).")
end)

step("completion in half-typed text", function()
  vim.fn.append("$", "constraint lit(ha")
  vim.fn.cursor(4, 99)
  await_diagnostics("lamp.cp", 1)
  local labels = vim.tbl_map(function(item) return item.label end, ask("completion"))
  assert(vim.tbl_contains(labels, "hall") and not vim.tbl_contains(labels, "room"))
end)

step("definition, in another file", function()
  go("lit(ha$")
  vim.lsp.buf.definition()
  await("the jump", function() return vim.fn.expand("%:t") == "names.cp" end)
  same({ vim.fn.line("."), vim.fn.expand("<cword>") }, { 2, "lit" })
  vim.fn.deletebufline(vim.fn.bufnr("lamp.cp"), 4)
  await_diagnostics("lamp.cp", 0)
end)

step("the outline", function()
  edit("names.cp")
  local items = await_quickfix(vim.lsp.buf.document_symbol)
  same(#items, 6)
  contains(items[6].text, "push(room)")
end)

step("references", function()
  go("lit")
  local files = vim.tbl_map(function(item)
    return vim.fn.fnamemodify(vim.fn.bufname(item.bufnr), ":t")
  end, await_quickfix(vim.lsp.buf.references))
  same(files, { "lamp.cp", "lamp.cp", "lamp.q", "names.cp" })
end)

step("an unsaved buffer that others include", function()
  vim.cmd("silent %s/hall/den/")
  contains(await_diagnostics("lamp.cp", 1)[1].message, "'hall' is not declared")
  contains(await_diagnostics("lamp.q", 1)[1].message, "lamp.cp:3:")
  vim.cmd("silent %s/den/hall/")
  await_diagnostics("lamp.q", 0)
end)

step("renaming", function()
  go("lit")
  vim.lsp.buf.rename("éclairé")
  await("the new name", function() return lines_of("lamp.q")[1]:find("éclairé") end)
  same(lines_of("lamp.cp")[3], "nonexecutable push('😀') if éclairé(hall).")
  vim.cmd("silent wall")
  contains(vim.fn.system({ "cplusc", "check", "lamp.cp", "--query", "lamp.q" }), "safe: holds")
end)

for _, named in ipairs(steps) do
  named[2]()
  io.stdout:write("ok: ", named[1], "\n")
end
vim.cmd("qall!")
