-- What `firereport build` left for the filters.
local M = {}

M.version = 2
M.root = quarto.project.directory

function M.fail(message)
  io.stderr:write("ERROR: firereport: " .. message .. "\n")
  os.exit(1)
end

function M.read(path)
  local file = io.open(M.root .. "/" .. path, "rb")
  if not file then return nil end
  local content = file:read("a")
  file:close()
  return content
end

local function read_json(name)
  local content = M.read(M.folder .. "/" .. name .. ".json")
  return pandoc.json.decode(content or M.fail("There are no results. Run `firereport build`."), false)
end

-- The build names the edition that it chose in the document's metadata.
function M.open(meta)
  if M.index then return end
  -- Quarto takes "report" for the folder of that name, and gives the way to it.
  M.edition = pandoc.utils.stringify(meta["firereport-edition"] or ""):match("%a*$")
  M.folder = "_results/" .. M.edition .. "/latest"
  M.index = read_json("index")
  if M.index.version ~= M.version then
    M.fail("This project is from another release than the installed firereport. Upgrade both together.")
  end
end

M.format = quarto.doc.is_format("html") and "html" or FORMAT
if M.format ~= "html" and M.format ~= "typst" and M.format ~= "docx" then
  M.fail("For the PDF, which needs no TeX, run `quarto render --to typst`. The other formats are html and docx.")
end

function M.exhibit(name) return read_json("exhibits/" .. name) end

-- The entry of a result. It holds only a `reason` if the data could not give it.
function M.find(kind, name)
  local entries = M.index[kind]
  local step = kind == "values" and M.index.step[name:match("^[^.]+%.[^.]+")]
  return entries[name]
    or (step and step.reason and step)
    or M.fail(string.format('The package declares no %s named "%s".', kind, name))
end

-- Words that no later stage reads as markup. Pandoc's Typst writer lets "= a" become a heading
-- and "--" a dash, so Typst is given a string literal, with no "{{" for Quarto to expand.
local function literal(text)
  return '"' .. text:gsub('[\\"]', "\\%0"):gsub("[\r\n\t]", " "):gsub("{", "\\u{7b}") .. '"'
end

function M.plain(text)
  if text == "" or M.format ~= "typst" then return pandoc.Inlines(text) end
  return pandoc.Inlines(pandoc.RawInline("typst", "#" .. literal(text) .. ";"))
end

-- A plot in a table's cell. Its labels, which the site shows under the pointer, are left out.
function M.small_plot(svg)
  svg = svg:gsub("<text.-</text>", ""):gsub("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
  local alt = svg:match('aria%-label="(.-)"') or ""
  if M.format == "typst" then
    return pandoc.RawInline("typst", "#image(bytes(" .. literal(svg) .. "), height: 0.9em, alt: " .. literal(alt) .. ");")
  end
  local name = pandoc.utils.sha1(svg) .. ".svg"
  pandoc.mediabag.insert(name, "image/svg+xml", (svg:gsub(' style=".-"', "", 1)))
  return pandoc.Image(alt, name, "", { height = "0.14in" })
end

function M.citation(key)
  return pandoc.Inlines(pandoc.Cite("@" .. key, { pandoc.Citation(key, "AuthorInText") }))
end

function M.value(name)
  local entry = M.find("values", name)
  if entry.reason then M.fail(name .. " is used where it is not known. " .. entry.reason) end
  return entry.citation and M.citation(entry.text) or M.plain(entry.text)
end

-- The name in a value's shortcode, which is a span until Quarto expands it.
function M.value_named(span) return (span.attributes["data-raw"] or ""):match("^{{<%s*value%s+([%w_.]+)") end

return M
