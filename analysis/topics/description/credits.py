"""Who to credit for a study's data."""

from ...data.study import Study
from ...exhibits import NotComputable, Value, cite, day, names, text, values
from ...exhibits.formats import Values

OWN_FILES = "the files supplied with this study"
SERVICES = {"weather": "Open-Meteo.com (CC BY 4.0)", "fires": "NASA FIRMS"}


def _has_own(study: Study) -> bool:
    fetched = study.fetched["weather"].regions if "weather" in study.fetched else ()
    own = set(study.regions) - set(fetched) or any(r.kind != "satellite" for r in study.records)
    return bool(own or study.settings.source.name)


def credited(study: Study, *also: str) -> Value:
    """The study's own source, and the services that it or `also` names."""
    own = [study.settings.source.name or OWN_FILES] * _has_own(study)
    return text("; ".join(own + [SERVICES[k] for k in SERVICES if k in (*study.fetched, *also)]))


@values()
def source(study: Study) -> Values:
    """It has no ``name`` if the data are all simulated or fetched."""
    given, unstated = study.settings.source, text("not stated")
    named = _has_own(study) and not study.settings.simulated
    return {
        "name": text(given.name or OWN_FILES) if named else None,
        "all": credited(study),
        "citation": cite(given.citation) if given.citation else unstated,
        "licence": text(given.licence) if given.licence else unstated,
    }


@values()
def simulated(study: Study) -> Value:
    """What invented the data, if the study says that they are invented."""
    if not study.settings.simulated:
        raise NotComputable("The study is not marked as simulated.")
    return text(study.settings.source.name or "the study’s author")


@values()
def fetched(study: Study) -> Values:
    """The product that the ``weather`` and the ``fires`` came from, and the latest downloads."""
    found: Values = dict.fromkeys(SERVICES)
    for kind, credit in study.fetched.items():
        on = day(credit.downloaded) if credit.downloaded else text("a date that was not recorded")
        found |= {kind: text(credit.product), f"{kind}_on": on}
    weather = study.fetched.get("weather")
    return found | {"regions": names(weather.regions) if weather else None}
