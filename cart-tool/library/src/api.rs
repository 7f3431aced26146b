//! The one description of the API, which editors, the manual and the console's table of natives all come from.
//!
//! It is Lua with annotations for the Lua language server: the natives' in `core/console/api`, and the library's in
//! `types`. Blank lines part the declarations, and a line `-- Section: NAME` puts those after it in one of the manual's
//! tables.

use crate::files::TYPES;

/// The declarations of the natives that only the library can call.
const INTERNAL_FILE: &str = "internal.lua";

/// The name and the text of each file that teaches an editor the API.
pub fn stubs() -> Vec<(String, String)> {
    let without_rust = |line: &str| format!("{}\n", line.split(" -- native ").next().unwrap_or(line));
    files().map(|(name, text)| (name, text.lines().map(without_rust).collect())).collect()
}

fn files() -> impl Iterator<Item = (String, &'static str)> {
    let natives = everett_console::DECLARATIONS.iter().filter(|(name, _)| *name != INTERNAL_FILE);
    natives
        .map(|&(name, text)| (name.to_owned(), text))
        .chain(TYPES.iter().map(|&(name, text)| (format!("{name}.lua"), text)))
}

/// A function, a method or a constant.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Member {
    /// Such as `gfx.draw` or `grid:move`.
    pub name: &'static str,
    /// The manual's table that it is in.
    pub section: &'static str,
    /// Whole sentences, in Markdown.
    pub description: String,
    /// The parameters of each way to call it, the usual way first. A constant has none.
    pub forms: Vec<Vec<Variable>>,
    /// What it returns.
    pub results: Vec<Variable>,
}

/// A parameter or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable {
    /// A result may have none.
    pub name: &'static str,
    /// Whether it may be left out.
    pub is_optional: bool,
    /// A phrase that says more, or nothing.
    pub note: &'static str,
}

/// Everything that a game can call, in the manual's order.
pub fn members() -> Vec<Member> {
    let mut members = Vec::new();
    for (_, text) in files() {
        let (mut section, mut next) = ("", Member::default());
        for line in text.lines() {
            if let Some(name) = line.strip_prefix("-- Section: ") {
                section = name;
            } else if line.is_empty() {
                next = Member::default();
            } else if let Some(name) = next.read(line) {
                members.push(Member { name, section, ..std::mem::take(&mut next) });
            }
        }
    }
    members
}

impl Member {
    /// Takes in one line of its declaration, and gives its name if that was the last.
    fn read(&mut self, line: &'static str) -> Option<&'static str> {
        let (first, rest) = line.split_once(' ')?;
        match first {
            "---" => self.description = format!("{} {rest}", self.description).trim_start().to_owned(),
            "---@param" => {
                let (name, rest) = rest.split_once(' ')?;
                self.usual_form().push(Variable::new(name, after_type(rest)));
            }
            "---@return" => {
                let rest = after_type(rest);
                let (name, note) = rest.split_once(' ').unwrap_or((rest, ""));
                self.results.push(Variable::new(name, note));
            }
            "---@overload" => {
                let parameters = rest.strip_prefix("fun(")?.split(')').next()?.split(", ");
                let form = parameters.filter_map(|parameter| Some(Variable::new(parameter.split_once(':')?.0, "")));
                let form: Vec<Variable> = form.collect();
                // One that only narrows the types is no other way to call it.
                if form.iter().zip(self.usual_form()).any(|(other, usual)| other.name != usual.name) {
                    self.forms.push(form);
                }
            }
            "function" => {
                self.usual_form();
                return rest.split('(').next();
            }
            constant if constant.contains('.') && rest.starts_with("= ") => return Some(constant),
            _ => {}
        }
        None
    }

    fn usual_form(&mut self) -> &mut Vec<Variable> {
        self.forms.resize_with(self.forms.len().max(1), Vec::new);
        &mut self.forms[0]
    }

    /// Each way to call it, as in `gfx.sprite(name [, frame])`; or a constant's name.
    pub fn signatures(&self) -> Vec<String> {
        let signature = |parameters: &Vec<Variable>| {
            let (mut text, mut closing) = (String::new(), String::new());
            for Variable { name, is_optional, .. } in parameters {
                text += match (text.is_empty(), is_optional) {
                    (true, false) => "",
                    (true, true) => "[",
                    (false, false) => ", ",
                    (false, true) => " [, ",
                };
                text += name;
                closing.extend(is_optional.then_some(']'));
            }
            format!("{}({text}{closing})", self.name)
        };
        if self.forms.is_empty() { vec![self.name.to_owned()] } else { self.forms.iter().map(signature).collect() }
    }

    /// Its description, with what the declaration notes of its parameters and its results.
    pub fn help(&self) -> String {
        let mut help = self.description.clone();
        for Variable { name, note, .. } in self.forms.iter().flatten().filter(|parameter| !parameter.note.is_empty()) {
            help += &format!(" `{name}`: {note}.");
        }
        let result = |Variable { name, note, .. }: &Variable| match *note {
            "" => format!("`{name}`"),
            note => format!("`{name}` ({note})"),
        };
        let results: Vec<String> = self.results.iter().filter(|result| !result.name.is_empty()).map(result).collect();
        match &results[..] {
            [] => help,
            [_] if self.results[0].note.is_empty() => help,
            [only] => format!("{help} Returns {only}."),
            [others @ .., last] => format!("{help} Returns {} and {last}.", others.join(", ")),
        }
    }
}

impl Variable {
    fn new(name: &'static str, note: &'static str) -> Variable {
        Variable { name: name.trim_end_matches('?'), is_optional: name.ends_with('?'), note }
    }
}

/// What follows a type. A type may have spaces inside brackets, and after a function's `:` or `,`.
fn after_type(text: &str) -> &str {
    let (mut depth, mut previous) = (0, ' ');
    for (position, character) in text.char_indices() {
        match character {
            '(' | '{' | '<' => depth += 1,
            ')' | '}' | '>' => depth -= 1,
            ' ' if depth == 0 && !matches!(previous, ':' | ',') => return &text[position + 1..],
            _ => {}
        }
        previous = character;
    }
    ""
}
