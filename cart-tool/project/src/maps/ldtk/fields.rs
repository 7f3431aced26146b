//! The fields of LDtk's levels and entities.

use std::collections::HashMap;

use everett_cart::map::{Properties, Value};
use serde_json::Value as Json;

use super::schema::Field;
use crate::maps::{merged, parse_color};

/// What a reference to an entity can lead to.
pub struct Targets<'a> {
    /// The ids of this level's entities, by iid.
    pub entities: HashMap<&'a str, u32>,
    /// The names of the project's maps, by their levels' iids.
    pub maps: &'a HashMap<String, String>,
}

pub fn properties(fields: &[Field], targets: &Targets) -> Properties {
    merged(fields.iter().filter_map(|field| {
        let kind = field.kind.strip_prefix("Array<").map_or(&field.kind[..], |kind| kind.trim_end_matches('>'));
        Some((field.identifier.clone(), value(&field.value, kind, targets)?))
    }))
}

/// None for null.
fn value(json: &Json, kind: &str, targets: &Targets) -> Option<Value> {
    Some(match (json, kind) {
        (Json::Null, _) => return None,
        (Json::Bool(flag), _) => Value::Boolean(*flag),
        (Json::Number(number), "Float") => Value::Float(number.as_f64()?),
        (Json::Number(number), _) => number.as_i64().map(Value::Integer).or(number.as_f64().map(Value::Float))?,
        (Json::String(text), "Color") => Value::Color(parse_color(text)?),
        (Json::String(text), _) => Value::Text(text.clone()),
        // False keeps the place of a null, which a Lua list cannot hold.
        (Json::Array(items), _) => {
            Value::List(items.iter().map(|item| value(item, kind, targets).unwrap_or(Value::Boolean(false))).collect())
        }
        (Json::Object(_), "EntityRef") => {
            let iid = json["entityIid"].as_str()?;
            if let Some(&id) = targets.entities.get(iid) {
                return Some(Value::Object(id));
            }
            let map = targets.maps.get(json["levelIid"].as_str()?)?;
            Value::Table(vec![("map".into(), Value::Text(map.clone())), ("name".into(), Value::Text(iid.into()))])
        }
        (Json::Object(members), _) => Value::Table(merged(
            members.iter().filter_map(|(name, json)| Some((name.clone(), value(json, "", targets)?))),
        )),
    })
}
