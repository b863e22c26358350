//! The `[art]` table, and the `[picture.NAME]` tables that steps name.

use std::cell::OnceCell;
use std::rc::Rc;

use unicode_width::UnicodeWidthChar;

use super::art::{read_art, read_ink};
use super::live_text::template;
use super::node::TomlNode;
use crate::chart::{Art, Ink};
use crate::engine::{Event, Quantity};
use crate::lesson::{Expression, GlyphMix, Picture, PicturePart, Scope};
use crate::text::{is_same_name, suggestion};

const MAX_DRAWINGS: usize = 64;
/// The most places in a picture, and the most things that can stand in one.
const MAX_PARTS: usize = 8;
const MAX_CAPTION_LINES: usize = 3;

/// A lesson's drawings and pictures. A picture has live text, so each step that shows it reads it.
pub(super) struct Gallery<'a> {
    drawings: Vec<(&'a str, Drawing<'a>)>,
    pictures: Vec<(&'a str, TomlNode<'a>)>,
}

/// A drawing, read when it is first named. One that cannot be read is reported once.
struct Drawing<'a> {
    node: TomlNode<'a>,
    art: OnceCell<Option<Rc<Art>>>,
}

impl Drawing<'_> {
    fn art(&self) -> Option<Rc<Art>> {
        self.art.get_or_init(|| self.node.parse(read_art).map(Rc::new)).clone()
    }
}

impl<'a> Gallery<'a> {
    pub fn new(root: TomlNode<'a>) -> Self {
        let named = |key| {
            let table = root.get(key);
            let entries = table.and_then(TomlNode::entries).unwrap_or_default();
            if let Some(table) = table.filter(|_| entries.len() > MAX_DRAWINGS) {
                table.note(format!("`{key}` can hold at most {MAX_DRAWINGS}"));
            }
            entries
                .into_iter()
                .take(MAX_DRAWINGS)
                .map(|(name, node)| (name.get_ref().as_ref(), node))
        };
        let drawings =
            named("art").map(|(name, node)| (name, Drawing { node, art: OnceCell::new() }));
        Self { drawings: drawings.collect(), pictures: named("picture").collect() }
    }

    /// Reads every drawing, so that a fault is reported even in one that nothing names.
    pub fn check(&self) {
        self.drawings.iter().for_each(|(_, drawing)| drop(drawing.art()));
    }

    /// The drawing that is named here.
    pub fn art(&self, name: TomlNode) -> Option<Rc<Art>> {
        find(&self.drawings, name, "in [art]")?.art()
    }

    /// The picture that is named here.
    pub fn picture(&self, name: TomlNode, scope: &mut Scope) -> Option<Picture> {
        let node = find(&self.pictures, name, "a [picture.NAME]")?.table(&["alt", "parts"])?;
        let alt = template(node.need("alt", "`alt = \"…\"`, for those who cannot see it"), scope);
        let parts = node.need("parts", "`parts = [{ art = \"…\" }]`")?.at_most(MAX_PARTS)?;
        let places =
            parts.each(|place| place.at_most(MAX_PARTS)?.each(|part| self.part(part, scope)))?;
        Some(Picture { alt, places })
    }

    fn part(&self, node: TomlNode, scope: &mut Scope) -> Option<PicturePart> {
        node.table(&["art", "caption", "when", "fill"])?;
        let art = self.art(node.need("art", "the name of a drawing in [art]")?)?;
        let when =
            node.optional("when", |it| it.parse(|text| scope.vocabulary().parse_event(text)))?;
        let caption = node.optional("caption", |lines| {
            lines.at_most(MAX_CAPTION_LINES)?.each(|line| Some(template(Some(line), scope)))
        })?;
        let filling = node.optional("fill", |it| filling(it, scope))?;
        if filling.is_some() == art.slots.is_empty() {
            return node.refuse("a part has `fill` if, and only if, its drawing has `@` slots");
        }
        Some(PicturePart {
            when: when.unwrap_or(Event::EVERYONE),
            art,
            caption: caption.unwrap_or_default(),
            filling,
        })
    }
}

fn find<'t, T>(named: &'t [(&str, T)], name: TomlNode, kind: &str) -> Option<&'t T> {
    let text = name.text()?;
    let found = named.iter().find(|(own, _)| is_same_name(own, text));
    found.map(|(_, it)| it).or_else(|| {
        name.refuse(format!(
            "`{text}` is not {kind}; {}",
            suggestion(text, named.iter().map(|it| it.0))
        ))
    })
}

fn filling(node: TomlNode, scope: &mut Scope) -> Option<GlyphMix> {
    let share = node.table(&["share", "signs", "inks"])?.need("share", "`share = \"P(a)\"`")?;
    let expression = share.parse(|text| Expression::parse(text, scope))?;
    let factors = expression.factors();
    if factors.is_empty() || !factors.iter().all(|(_, it)| matches!(it, Quantity::Probability(_))) {
        return share.refuse("`share` takes a probability, such as P(white | jar 1)");
    }
    let pair = |text: &str| {
        let narrow = text.chars().map(|it| Some(it).filter(|it| it.width() == Some(1)));
        let pair =
            narrow.collect::<Option<Vec<char>>>().and_then(|it| <[char; 2]>::try_from(it).ok());
        pair.ok_or("give two narrow characters: one for the share, and one for the rest".to_owned())
    };
    let [first, second] = node.optional("signs", |it| it.parse(pair))?.unwrap_or(['●', '○']);
    let inks = node.optional("inks", |it| {
        it.parse(|text| pair(text).and_then(|[one, other]| Ok([read_ink(one)?, read_ink(other)?])))
    })?;
    let [one, other] = inks.unwrap_or([Ink::Text; 2]);
    Some(GlyphMix { share: expression, signs: [(first, one), (second, other)] })
}
