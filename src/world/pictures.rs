//! Finds a picture by any of the names that it may go by.

use std::sync::Arc;

use super::{File, World, packed, path};
use crate::diag::Fallible;

/// The folders in which a picture is looked for if it is not where its name says, in lower case.
const ART_FOLDERS: [&str; 7] =
    ["art", "artwork", "images", "img", "pictures", "illustrations", "assets"];

impl World {
    /// Like `find_any`, for a picture. It may also be in a folder such as `art`, in a workbook or
    /// in an icon pack. For `sheet.svg#wolf`, it is the whole sheet.
    pub fn find_picture(&self, name: &str, beside: &[String]) -> Fallible<Option<Arc<File>>> {
        if let Some((workbook, part)) = packed::split_name(name) {
            let workbook = self.find(workbook, beside)?;
            let path = format!("{}#{part}", workbook.path);
            return self.cache.get(path, || packed::unpack(&workbook, part)).map(Some);
        }
        if let Some(file) = self.find_any(&[name], beside)? {
            return Ok(Some(file));
        }
        let mut folders = self.names_in("", beside);
        folders.retain(|folder| ART_FOLDERS.contains(&folder.to_lowercase().as_str()));
        let names: Vec<String> = folders.iter().map(|folder| format!("{folder}/{name}")).collect();
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        if let Some(file) = self.find_any(&names, beside)? {
            return Ok(Some(file));
        }
        match path::split_sprite(name) {
            Some((sheet, _)) => self.find_picture(sheet, beside),
            None => self.find_in_pack(name, beside),
        }
    }
}
