import pandas as pd
import plotnine as p9
from great_tables import loc

from ..analyses.toy import impossible
from ..exhibits.formats import cite, number, text
from ..exhibits.kinds import Figure, Table, Verdict, claim, figure, table, values
from ..exhibits.tables import bars, gt, plain, shade, with_interval


@values()
def facts(study, means):
    heat = number(means["temperature"], 1)
    return {"heat": heat, "region": text(study.regions[0]), "frost": None}


@values()
def lacking(impossible):
    return {"anything": text("never")}


@claim("It is warm.")
def warm(means):
    mean = number(means["temperature"], 0)
    return Verdict(mean.raw > 20, f"The mean is {mean}.", {"mean": mean})


@claim("Undecidable.", requires=impossible)
def undecided():
    return Verdict(True, "never")


@figure()
def heat(study, means):
    plot = p9.ggplot(study.table, p9.aes("date", "temperature", color="region"))
    return Figure(plot + p9.geom_line(size=0.5), study.table, f"Heat in {study.regions[0]}.")


@table()
def awkward(study):
    cells = [study.regions[0], "= heading", "- item", "1. first", "a--b // c", cite("abid2019")]
    return Table(study.table, pd.DataFrame({study.regions[0]: cells}), note=study.regions[0])


@table()
def scores(study):
    name, ranks = study.regions[0], range(14)
    data = pd.DataFrame({"Group": f"Group {name}", "Row": [f"{name} {n}" for n in ranks]})
    data["Score"] = data["Bar"] = [(n * 5 % 14 - 3) / 10 for n in ranks]
    data = data.assign(low=data["Score"] - 1, high=data["Score"] + 1, n=ranks)
    shown = (
        gt(data.rename(columns={"n": f"Count {name}"}), grouped=True)
        .pipe(with_interval, "Score", "low", "high", decimals=1)
        .pipe(shade, "Score", -1, 1)
        .pipe(bars, "Bar")
        .cols_label(Bar=plain(f"Label {name}"))
        .tab_spanner(plain(f"Spanner {name}"), ["Score", "Bar"])
        .tab_footnote(f"Footnote {name}", loc.column_labels("Score"))
    )
    return Table(data, shown, f"Note {name}")
