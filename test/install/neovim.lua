-- Uses the server as a Neovim user would, and prints what it saw as JSON.
local function await(condition)
  assert(vim.wait(20000, condition, 20), "timed out")
end

local seen = {}
vim.cmd.edit(".skill-veil/waivers.yaml")
await(function()
  local weak = vim.diagnostic.get(0, { lnum = 8 })[1]
  return weak and weak.message:find("The report has") ~= nil
end)
seen.diagnostics = vim.tbl_map(function(each) return each.code end, vim.diagnostic.get(0))
table.sort(seen.diagnostics)

vim.api.nvim_win_set_cursor(0, { 9, 22 })
vim.lsp.buf.code_action({ apply = true })
await(function() return #vim.diagnostic.get(0) == 1 end)
seen.fixed = vim.fn.getline(9)

vim.fn.append(9, "    ")
local position = { textDocument = { uri = vim.uri_from_bufnr(0) }, position = { line = 9, character = 4 } }
local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/completion", position, 20000))
seen.completions = vim.tbl_map(function(each) return each.label end, answer.result.items)

vim.cmd.split("skills/notes/SKILL.md")
await(function() return #vim.diagnostic.get(0) == 1 end)
seen.finding = vim.diagnostic.get(0)[1].message
io.stdout:write(vim.json.encode(seen))
vim.cmd("qall!")
