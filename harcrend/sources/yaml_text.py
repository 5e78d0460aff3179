"""YAML with every value left as text, so that "00" and "No" stay as typed."""

from harcrend import limits
from harcrend.problems import SourceError


def load_yaml(text: str, *, allows_aliases: bool = True) -> object:
    """No tag, such as `!!python/name`, is acted on. An alias can multiply a text without end."""
    import yaml  # Slow to load, and many sites have no YAML.

    loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
    try:
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > limits.NESTING:  # Far deeper, the C loader would crash.
                raise SourceError("It is nested too deeply.")
            if isinstance(event, yaml.AliasEvent) and not allows_aliases:
                raise SourceError("It has an alias, which is not allowed here.")
        return yaml.load(text, loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise SourceError(f"This is not valid YAML: {error.problem}.", line) from error
    except yaml.YAMLError as error:
        raise SourceError("This is not valid YAML.") from error
