//! The unit square: each hypothesis is as wide as its prior, and filled as high as its likelihood,
//! so each area is a joint probability.

use super::groups::Group;
use super::kit::palette::FAINT;
use super::kit::{Columns, NAME_WIDTHS, clip, wrap};
use super::scene::Role;
use super::{Diagram, Room, Scene, Sheet};

pub(super) struct Area;

impl Diagram for Area {
    fn title(&self) -> &'static str {
        "Area"
    }

    fn sketch(&self, scene: &Scene, room: Room) -> Option<Sheet> {
        if scene.hides_counts() {
            return wrap(&"The square appears once its counts are known.".into(), room.width)
                .within(room);
        }
        let (everyone, seen) = (scene.names().everyone(), scene.seen());
        let groups = scene.hypotheses((room.height / 2).min(room.width / 4));
        let key = [true, false].into_iter().find_map(|sides| {
            NAME_WIDTHS.into_iter().find_map(|names| key(scene, &groups, sides, names, room.width))
        })?;
        let height = room.height.checked_sub(key.height).filter(|height| *height >= 2)?.min(16);
        let width = room.width.min((height * 5).max(36)).checked_sub(groups.len() - 1)?;

        let share = |event, given| {
            scene
                .probability(event, given)
                .map_or(0.0, |it| it.to_f64().max(f64::from(!it.is_zero()) * 1e-9))
        };
        let priors: Vec<f64> = groups.iter().map(|group| share(&group.event, &everyone)).collect();
        // Every group that exists gets one column, and the rest are shared out by size.
        let spare = width.checked_sub(priors.iter().filter(|prior| **prior > 0.0).count())? as f64;
        let (mut sheet, mut x, mut before) = (Sheet::default(), 0, 0.0);
        for (group, prior) in groups.iter().zip(priors).filter(|(_, prior)| *prior > 0.0) {
            let columns =
                1 + (((before + prior) * spare).round() - (before * spare).round()) as usize;
            let with = group.event.and(&seen)?;
            let without = with
                .rest_of(&group.event)
                .filter(|it| scene.role(it) != Role::Outside)
                .map(|it| scene.style(&it));
            (0..height).for_each(|y| _ = sheet.run(x, y, "░", columns, without.unwrap_or(FAINT)));
            sheet.pillar(x, columns, 0..height, share(&seen, &group.event), scene.style(&with));
            (x, before) = (x + columns + 1, before + prior);
        }
        sheet.paste(0, height, key);
        sheet.caption = format!("filled: {}", clip(&scene.seen_and_unseen()[0].name, 14));
        Some(sheet)
    }

    fn describe(&self, scene: &Scene) -> String {
        let strip = |group: &Group| {
            let [wide, high, area] = sides(scene, group).map(|it| Scene::say(&it).to_owned());
            format!("{} is {wide} wide and filled {high} high, an area of {area}", group.name)
        };
        let strips: Vec<String> = scene.hypotheses(12).iter().map(strip).collect();
        format!(
            "A square in strips, filled for {}: {}.",
            scene.seen_and_unseen()[0].name,
            strips.join("; ")
        )
    }
}

/// A strip's width, the height that it is filled to, and the area filled.
fn sides(scene: &Scene, group: &Group) -> [String; 3] {
    let (everyone, seen) = (scene.names().everyone(), scene.seen());
    let area = group.event.and(&seen).map(|both| scene.share(&both, &everyone));
    [
        scene.share(&group.event, &everyone),
        scene.share(&seen, &group.event),
        area.unwrap_or_default(),
    ]
}

/// A line for each strip, from left to right.
fn key(
    scene: &Scene,
    groups: &[Group],
    with_sides: bool,
    names: usize,
    width: usize,
) -> Option<Sheet> {
    let line = |group: &Group| {
        let [wide, high, area] = sides(scene, group);
        let area =
            scene.mark(&group.event.and(&scene.seen()).unwrap_or(group.event.clone()), &area);
        let sides = [format!("{wide} wide").into(), format!("{high} high").into()]
            .into_iter()
            .filter(|_| with_sides);
        [clip(&group.name, names).into()].into_iter().chain(sides).chain([area]).collect()
    };
    let table = Columns::new(groups.iter().map(line).collect());
    let gap = table.gap_within(width, 3)?;
    Some(table.sheet(gap, |row| row))
}
