//! Where the compiler looks for a module.

use crate::tokens::{name_of, string};
use proc_macro2::TokenStream;
use std::path::PathBuf;

/// Where a module's items stand.
#[derive(Clone, Default)]
pub struct Place {
    /// The file that holds them.
    pub file: PathBuf,
    /// The folder in which `mod name;` looks.
    pub modules: PathBuf,
    /// The folder that `#[path]` starts from.
    pub paths: PathBuf,
}

impl Place {
    /// A file whose modules lie beside it: a crate's root, or one that is named by its path.
    pub fn root(file: PathBuf) -> Self {
        Self { modules: file.with_file_name(""), paths: file.with_file_name(""), file }
    }

    /// The place of a module that is declared here.
    #[must_use]
    pub fn module(&self, name: &str, attributes: &[TokenStream], is_inline: bool) -> Self {
        let path = attributes.iter().find(|attribute| name_of(attribute) == "path");
        let path = path.and_then(|path| string(&path.clone().into_iter().last()?));
        let path = path.map(|path| self.paths.join(path));
        let folder = self.modules.join(name.trim_start_matches("r#"));
        if is_inline {
            let modules = path.unwrap_or(folder);
            return Self { file: self.file.clone(), paths: modules.clone(), modules };
        }
        match path {
            Some(path) => Self::root(path),
            None if folder.join("mod.rs").is_file() => Self::root(folder.join("mod.rs")),
            None => Self { modules: folder.clone(), ..Self::root(folder.with_extension("rs")) },
        }
    }
}
