//! The text of a file, and what to call it in messages.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

const MAX_BYTES: u64 = 1 << 20;
/// A file of up to this size takes one read.
const USUAL_BYTES: usize = 1 << 14;

/// TOML text with a name.
#[derive(Clone, Debug)]
pub struct SourceFile {
    /// The path, as messages show it.
    pub name: String,
    /// The text.
    pub text: Cow<'static, str>,
}

impl SourceFile {
    /// Whether a name ends as those of lessons and problems do.
    pub fn is_toml(path: &Path) -> bool {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"))
    }

    /// Whether it is also not hidden, as editors' locks and system metadata are.
    pub(super) fn is_listed(path: &Path) -> bool {
        Self::is_toml(path)
            && !path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'))
    }

    /// The TOML files in a folder, by name.
    pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut paths =
            folder.read_dir()?.map(|file| Ok(file?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.retain(|path| Self::is_listed(path) && path.is_file());
        paths.sort_unstable();
        Ok(paths)
    }

    /// Reads a file of at most 1 MiB, in UTF-8 or with a byte-order mark.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let name = path.display().to_string();
        let mut bytes = Vec::with_capacity(USUAL_BYTES);
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {name}"))?;
        ensure!(bytes.len() as u64 <= MAX_BYTES, "{name} is larger than 1 MiB; split the lesson");
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed {
            let line = text.lines().take_while(|line| !line.contains('\u{FFFD}')).count() + 1;
            anyhow::bail!("{name}:{line}: this is not UTF-8 text; save the file as UTF-8");
        }
        Ok(Self { name, text: text.into_owned().into() })
    }
}
