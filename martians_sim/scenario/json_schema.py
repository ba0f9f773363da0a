"""The JSON Schema of a scenario file, for editors that check as you type."""

from typing import Any

from martians_sim.errors import Place
from martians_sim.files.schema import KEYS_FROM, NEWER_KEY
from martians_sim.files.shapes import Shape
from martians_sim.files.tree import Node
from martians_sim.games.campaigns import MISSIONS
from martians_sim.games.positions import KEY
from martians_sim.games.protocol import GameFormat


def json_schema(game: GameFormat[Any]) -> dict[str, Any]:
    """The schema of the game's model, plus `extends` and the keys of layers."""
    schema: dict[str, Any] = game.model.model_json_schema()
    schema.pop("required", None)  # a parent may supply any key
    _allow_campaigns(schema, game)
    _allow_sheets(schema, schema["$defs"])
    _allow_tables(schema)
    plus = {"plus": {"type": ["number", "string"], "description": "Added to the layers below."}}
    schema["$defs"]["Relative"] = {
        "type": "object",
        "properties": plus,
        "required": ["plus"],
        "additionalProperties": False,
    }
    layer_keys = schema["properties"] | {
        "add": {"type": "object", "description": "Entries to append to the parent's lists."},
        "edit": {"type": "object", "description": "Changes to the parent's entries, by name."},
    }
    layer = {"type": "object", "properties": layer_keys, "additionalProperties": False}
    schema["$defs"]["Layer"] = layer
    layers = {"type": "object", "additionalProperties": {"$ref": "#/$defs/Layer"}}
    sizes = layers | {"description": f"Changes for one number of {game.seats_key}."}
    schema["$defs"]["Difficulty"] = layer | {"properties": layer_keys | {"crew_size": sizes}}
    schema["properties"] = layer_keys | {
        "extends": {"type": "string", "description": "A bundled name, or a path from this file."},
        "difficulty": {
            "type": "object",
            "additionalProperties": {"$ref": "#/$defs/Difficulty"},
            "description": "Changes chosen with --difficulty.",
        },
        "crew_size": sizes,
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": f"{game.title} scenario",
    }


def _allow_campaigns(schema: dict[str, Any], game: GameFormat[Any]) -> None:
    """Add a campaign's own keys, since an editor has one schema for all of a game's files."""
    campaigns = game.format_of([Node.of({MISSIONS[0]: {}}, Place(""))])
    if campaigns is game:
        return
    theirs, keys = campaigns.model.model_json_schema(), schema["properties"]
    for name, definition in theirs["$defs"].items():
        if definition.get("required") == [MISSIONS[-1]]:  # a parent may supply them
            del definition["required"]
        schema["$defs"].setdefault(name, definition)
    keys[MISSIONS[0]] = theirs["properties"][MISSIONS[0]]
    keys[KEY] = {"anyOf": [keys[KEY], theirs["properties"][KEY]]}


def _allow_sheets(schema: Any, definitions: dict[str, Any]) -> None:
    """Let the path of a sheet stand for any list of entries."""
    if not isinstance(schema, dict):
        return
    if "items" in schema and Shape([schema], definitions).holds_entries:
        schema["type"] = ["array", "string"]
    for child in schema.values():
        _allow_sheets(child, definitions)


def _allow_tables(schema: Any) -> None:
    """Let `{ plus = 1 }` stand for any number, and an added farm's table for its quantities."""
    for child in list(schema.values() if isinstance(schema, dict) else schema):
        if isinstance(child, dict | list):
            _allow_tables(child)
    if not isinstance(schema, dict):
        return
    if schema.get("type") in ("integer", "number"):
        number = {key: schema.pop(key) for key in ("type", "minimum", "maximum") if key in schema}
        schema["anyOf"] = [number, {"$ref": "#/$defs/Relative"}]
    if KEYS_FROM in schema and "additionalProperties" in schema:
        for key, newer in schema.get("properties", {}).items():
            if newer.get(NEWER_KEY):  # a counter of that name takes its place
                schema["properties"][key] = {"anyOf": [newer, {"type": "integer"}]}
        schema["additionalProperties"] = {
            "anyOf": [schema["additionalProperties"], {"type": "object"}]
        }
