//! Tiled's custom properties.

use anyhow::Result;
use everett_cart::map::{Properties, Value};

use super::element::{Element, parse_number};
use crate::maps::{merged, parse_color};

/// The properties of a map, layer, tileset, tile or object.
pub fn of(owner: Element) -> Result<Properties> {
    let mut properties = Vec::new();
    for property in owner.all("properties").flat_map(|list| list.all("property")) {
        properties.extend(value(property)?.map(|value| (property.name(), value)));
    }
    Ok(merged(properties))
}

/// None for a colour or an object that is unset.
fn value(property: Element) -> Result<Option<Value>> {
    let text = property.attribute("value").unwrap_or(property.text());
    let kind = property.attribute("type").unwrap_or("string");
    let value = match (kind, text.trim()) {
        ("color", "") | ("object", "" | "0") => return Ok(None),
        ("string", _) => Some(Value::Text(text.to_owned())),
        ("file", _) => Some(Value::Text(text.replace('\\', "/"))),
        ("bool", text) => text.parse().ok().map(Value::Boolean),
        ("int", text) => text.parse().ok().map(Value::Integer),
        ("float", text) => parse_number(text).map(Value::Float),
        ("color", text) => parse_color(text).map(Value::Color),
        ("object", text) => text.parse().ok().map(Value::Object),
        ("class", _) => Some(Value::Table(of(property)?)),
        ("list", _) => {
            Some(Value::List(property.all("item").filter_map(|item| value(item).transpose()).collect::<Result<_>>()?))
        }
        _ => return Err(property.error(format!("{kind:?} is not a type of property"))),
    };
    value.map(Some).ok_or_else(|| property.error(format!("{text:?} is not a value of type {kind}")))
}
