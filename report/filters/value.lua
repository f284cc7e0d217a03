-- {{< value chapter.name >}}
local results = dofile(quarto.project.directory .. "/report/filters/results.lua")

return {
  value = function(args, _, meta)
    results.open(meta)
    return results.value(pandoc.utils.stringify(args[1]))
  end,
}
