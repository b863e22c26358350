//! Lessons in order: the built-in course, a teacher's folder, or one file.

use std::cell::{Cell, OnceCell};
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, ensure};
use include_dir::{Dir, File, include_dir};

use super::load::{self, CheckDepth, CourseFile};
use super::{LazyLesson, Lesson, LessonHeader, SourceFile};
use crate::chart::Art;
use crate::scenario::Scenario;
use crate::text::{fold_case, is_same_name, printable, suggestion};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/lessons");
const OUTLINE_FILE: &str = "course.toml";

/// A list of lessons. Each is parsed in full only when it is opened.
#[derive(Clone, Debug)]
pub struct Course {
    /// The name on the menu.
    pub title: String,
    /// Its lessons. There is at least one.
    pub entries: Vec<CourseEntry>,
    /// How long its short path takes, if it has one.
    pub short_path: Option<String>,
    lab: Option<String>,
}

/// One lesson of a course.
#[derive(Clone, Debug)]
pub struct CourseEntry {
    /// The name that opens it.
    pub id: String,
    /// The title of the part it belongs to.
    pub part: String,
    /// Whether it is on the course's short path.
    pub is_on_short_path: bool,
    /// Whether earlier editions of the course did not have it.
    pub is_added: bool,
    /// The name that its progress is saved under.
    pub key: String,
    /// The name that it has without a course id: its folder's whole path, and its own id.
    pub path_key: Option<String>,
    /// The name that version 0.1 gave it without a course id: its folder's name, and its own id.
    pub folder_key: Option<String>,
    /// If its file repeats the id of another lesson, that lesson's file.
    pub copy_of: Option<PathBuf>,
    path: PathBuf,
    built_in: Option<&'static File<'static>>,
    header: OnceCell<LessonHeader>,
    cover: OnceCell<Option<Rc<Art>>>,
    /// A hash of the file's text as it was last opened.
    opened: Cell<Option<u64>>,
}

impl Course {
    /// The course inside the program.
    pub fn built_in() -> anyhow::Result<Self> {
        let (mut outline, mut entries) = (None, Vec::new());
        for file in BUILT_IN.files().filter(|file| SourceFile::is_listed(file.path())) {
            let path = Path::new("lessons").join(file.path());
            if path.ends_with(OUTLINE_FILE) {
                outline = Some(SourceFile {
                    name: path.display().to_string(),
                    text: text_of(file)?.into(),
                });
            } else {
                entries.push(CourseEntry::new(path, Some(file)));
            }
        }
        Self::arrange(entries, outline, None)
    }

    /// The lessons in a folder, or the one in a file.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let whole =
            path.canonicalize().with_context(|| format!("cannot read {}", path.display()))?;
        if !whole.is_dir() {
            // A file shares its progress with the same lesson opened from its folder.
            let folder = whole.parent().unwrap_or(&whole);
            let outline =
                SourceFile::read(&folder.join(OUTLINE_FILE)).map(|it| load::header(&it.text).id);
            let mut entry = CourseEntry::from_file(path.to_owned());
            entry.set_course(outline.ok().filter(|id| !id.is_empty()).as_deref(), folder);
            let title = entry.header().title.clone();
            return Ok(Self { title, entries: vec![entry], short_path: None, lab: None });
        }
        let mut entries: Vec<_> =
            Self::lesson_files(path)?.into_iter().map(CourseEntry::from_file).collect();
        mark_copies(&mut entries);
        let outline = Some(path.join(OUTLINE_FILE)).filter(|outline| outline.exists());
        Self::arrange(entries, outline.as_deref().map(SourceFile::read).transpose()?, Some(whole))
    }

    /// The lesson files in a folder, by name. There is at least one.
    pub fn lesson_files(folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
        let paths = SourceFile::list(folder)
            .with_context(|| format!("cannot read {}", folder.display()))?;
        let paths: Vec<PathBuf> =
            paths.into_iter().filter(|path| !path.ends_with(OUTLINE_FILE)).collect();
        ensure!(
            !paths.is_empty(),
            "{} has no .toml lessons; `bayes-tutor new NAME` writes one",
            folder.display()
        );
        Ok(paths)
    }

    /// The folder that `path` is the outline of, or else `path` itself.
    pub fn folder_or_file(path: &Path) -> &Path {
        match path.parent().filter(|_| path.ends_with(OUTLINE_FILE) && path.is_file()) {
            Some(folder) if folder.as_os_str().is_empty() => Path::new("."),
            folder => folder.unwrap_or(path),
        }
    }

    /// Orders entries as the outline says, with any that it leaves out at the end.
    fn arrange(
        mut entries: Vec<CourseEntry>,
        outline: Option<SourceFile>,
        folder: Option<PathBuf>,
    ) -> anyhow::Result<Self> {
        let ids: Vec<&str> = entries.iter().map(|entry| entry.id.as_str()).collect();
        let outline = outline.map(|source| load::outline(&source, &ids)).transpose()?;
        let CourseFile { id, title, lab, order, short_path, added } = outline.unwrap_or_default();
        let (short_path, on_short_path) = short_path.unzip();
        let name =
            folder.as_deref().and_then(Path::file_name).map(|it| it.to_string_lossy().into_owned());
        let place = |entry: &CourseEntry| order.iter().position(|(_, id)| *id == entry.id);
        entries.sort_by_cached_key(|entry| place(entry).unwrap_or(usize::MAX));
        for entry in &mut entries {
            let unlisted = if order.is_empty() { "Lessons" } else { "More lessons" };
            entry.part = place(entry).map_or(unlisted, |at| &order[at].0).to_owned();
            entry.is_on_short_path = on_short_path.iter().any(|it| it.contains(&entry.id));
            entry.is_added = added.contains(&entry.id);
            folder.iter().for_each(|folder| entry.set_course(id.as_deref(), folder));
        }
        let title = title.or(name.as_deref().map(printable)).unwrap_or_default();
        Ok(Self { title, entries, short_path, lab })
    }

    /// Where the lesson with this id stands.
    pub fn position(&self, id: &str) -> Option<usize> {
        self.entries.iter().position(|entry| is_same_name(&entry.id, id))
    }

    /// The same, or an error that offers the nearest id.
    pub fn find(&self, id: &str) -> anyhow::Result<usize> {
        self.position(id).ok_or_else(|| self.unknown(id))
    }

    /// The error for an id that it does not have.
    pub fn unknown(&self, id: &str) -> anyhow::Error {
        let ids = self.entries.iter().map(|entry| entry.id.as_str());
        anyhow::anyhow!("there is no lesson or file `{id}`; {}", suggestion(id, ids))
    }

    /// The lesson whose progress is saved under `key`.
    pub fn entry(&self, key: &str) -> Option<&CourseEntry> {
        self.entries.iter().find(|entry| entry.key == key)
    }

    /// The lesson that the lab starts from: the one that the outline names, or else the first.
    pub fn lab_lesson(&self) -> anyhow::Result<&CourseEntry> {
        Ok(&self.entries[self.lab.as_deref().map_or(Ok(0), |id| self.find(id))?])
    }

    /// Where the lab starts: that lesson's first scenario.
    pub fn lab_scenario(&self) -> anyhow::Result<Scenario> {
        let lesson = self.lab_lesson()?;
        let mut source = lesson.source()?;
        if let Some(file) = lesson.built_in {
            source.text = load::built_in::preamble(text_of(file)?).into();
        }
        Ok(load::first_scenario(&source)?.scenario.after_first_outcome()?)
    }
}

impl CourseEntry {
    /// An entry whose id is its file's name, as it is for every built-in lesson.
    fn new(path: PathBuf, built_in: Option<&'static File<'static>>) -> Self {
        let id = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
        Self {
            key: id.clone(),
            id,
            path_key: None,
            folder_key: None,
            copy_of: None,
            part: String::new(),
            is_on_short_path: false,
            is_added: false,
            path,
            built_in,
            header: OnceCell::new(),
            cover: OnceCell::new(),
            opened: Cell::new(None),
        }
    }

    fn from_file(path: PathBuf) -> Self {
        let entry = Self::new(path, None);
        Self { id: entry.header().id.clone(), ..entry }
    }

    /// Its title and summary. A file that is too broken to give them is listed under its name.
    pub fn header(&self) -> &LessonHeader {
        self.header.get_or_init(|| {
            let text = self.source().map_or_default(|source| source.text);
            // A menu needs only the keys before the first table.
            let mut header = load::header(text.split("\n[").next().unwrap_or(&text).trim_end());
            for name in [&mut header.id, &mut header.title] {
                if name.is_empty() {
                    name.clone_from(&self.id);
                }
            }
            header
        })
    }

    /// Keys a teacher's lesson by its course's id, or else by where its folder is.
    fn set_course(&mut self, id: Option<&str>, folder: &Path) {
        let key = |course: &str| format!("{course}/{}", self.id);
        let path_key = key(&folder.to_string_lossy());
        self.key = id.map_or(path_key.clone(), key);
        self.folder_key = Some(key(&folder.file_name().unwrap_or_default().to_string_lossy()));
        self.path_key = Some(path_key);
    }

    /// The lesson's file, unless it is built in.
    pub fn file(&self) -> Option<&Path> {
        self.built_in.is_none().then_some(&self.path)
    }

    /// The lesson's text as it is now.
    pub fn source(&self) -> anyhow::Result<SourceFile> {
        match self.built_in {
            Some(file) => Ok(SourceFile {
                name: self.path.display().to_string(),
                text: text_of(file)?.into(),
            }),
            None => SourceFile::read(&self.path),
        }
    }

    /// The drawing that stands for it on the menu.
    pub fn cover(&self) -> Option<Rc<Art>> {
        self.cover.get_or_init(|| load::cover(&self.source().ok()?.text)).clone()
    }

    /// Reads the whole lesson. The tests have checked that those built in can be played.
    pub fn load(&self) -> anyhow::Result<Lesson> {
        let checks =
            if self.built_in.is_some() { CheckDepth::Form } else { CheckDepth::FormAndPlay };
        Ok(load::lesson(&self.source()?, checks)?)
    }

    /// Opens the lesson. A file is checked whole, so that its author hears of every mistake at once.
    pub fn open(&self) -> anyhow::Result<LazyLesson> {
        Ok(match self.built_in {
            Some(file) => load::built_in::lesson(&self.path.to_string_lossy(), text_of(file)?)?,
            None => Lesson::load(&self.source_to_open()?)?.into(),
        })
    }

    /// Opens its file again, unless the text is as it was last time.
    pub fn reopen(&self) -> Option<anyhow::Result<Lesson>> {
        self.file()?;
        let before = self.opened.get();
        match self.source_to_open() {
            Ok(_) if self.opened.get() == before => None,
            source => Some(source.and_then(|it| Ok(Lesson::load(&it)?))),
        }
    }

    fn source_to_open(&self) -> anyhow::Result<SourceFile> {
        let source = self.source();
        let hash = |it: &SourceFile| foldhash::quality::FixedState::default().hash_one(&it.text);
        self.opened.set(source.as_ref().ok().map(hash));
        source
    }
}

fn text_of(file: &'static File) -> anyhow::Result<&'static str> {
    file.contents_utf8().context("a built-in lesson is not UTF-8")
}

/// Of files that share an id, all but one are listed under their own names. A copy's name is its
/// original's and more, so the shortest name keeps the id.
fn mark_copies(entries: &mut [CourseEntry]) {
    let mut by_length: Vec<&mut CourseEntry> = entries.iter_mut().collect();
    by_length.sort_by_cached_key(|entry| entry.path.as_os_str().len());
    let mut paths = std::collections::HashMap::new();
    for CourseEntry { id, header, path, copy_of, .. } in by_length {
        let first = paths.entry(fold_case(id)).or_insert_with(|| path.clone());
        if first != path {
            *copy_of = Some(first.clone());
            *id = printable(&path.file_name().unwrap_or_default().to_string_lossy());
            if let Some(header) = header.get_mut() {
                header.title = format!("{} ({id})", header.title);
            }
        }
    }
}
