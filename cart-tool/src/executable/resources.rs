//! The icon and the title that Windows shows for a program's file.

use anyhow::Result;
use editpe::types::VersionU16;
use editpe::{Image, ResourceError, ToIcon, VersionInfo, VersionStringTable};

use super::Icon;

const ICON_SIDES: [usize; 5] = [256, 64, 48, 32, 16];
/// US English in UTF-16, which is where Windows looks for the strings.
const LANGUAGE: VersionU16 = VersionU16 { major: 0x0409, minor: 0x04B0 };

/// For each size, its entry in an icon's directory and then its PNG.
struct Entries(Vec<Vec<u8>>);

impl ToIcon for Entries {
    fn icons(&self) -> Result<Vec<Vec<u8>>, ResourceError> {
        Ok(self.0.clone())
    }
}

/// A copy of a Windows program that has them.
pub fn add(program: &[u8], title: &str, icon: &Icon) -> Result<Vec<u8>> {
    let entry = |side: usize| {
        // A side of 256 is written as 0. Then come one plane of 32 bits, and a size and an id that editpe fills in.
        let header = [side as u8, side as u8, 0, 0, 1, 0, 32, 0, 0, 0, 0, 0, 0, 0];
        Ok([&header[..], &icon.png(side)?].concat())
    };
    let strings =
        ["FileDescription", "ProductName"].map(|key| (key.to_owned(), title.to_owned())).into_iter().collect();
    let strings =
        vec![VersionStringTable { key: format!("{:04x}{:04x}", { LANGUAGE.major }, { LANGUAGE.minor }), strings }];

    let mut image = Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(Entries(ICON_SIDES.into_iter().map(entry).collect::<Result<_>>()?))?;
    resources.set_version_info(&VersionInfo { strings, vars: vec![LANGUAGE], ..VersionInfo::default() })?;
    image.set_resource_directory(resources)?;
    Ok(image.data().to_vec())
}
