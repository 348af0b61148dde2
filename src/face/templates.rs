//! Finds, compiles and checks the templates that a game's pieces use.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::{editor, usual};
use crate::card_id::CardId;
use crate::diag::{Diagnostic, Diagnostics, Fallible};
use crate::expr::{Dialect, Names, Template, TemplateText, Value, value};
use crate::game::{Card, FileName, Scope, size_members};
use crate::memo::Digest;
use crate::units::Size;
use crate::world::World;

/// Which of a piece's faces a template draws. Only a box has the last two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Front,
    Back,
    Spine,
    End,
}

/// One face to be made.
#[derive(Clone, Copy)]
pub struct Job<'s> {
    pub card: &'s Card,
    pub side: Side,
    pub size: Size,
    file: Option<&'s FileName>,
    built_in: &'static str,
}

impl<'s> Job<'s> {
    pub fn all_of(card: &'s Card, scope: &'s Scope) -> Vec<Job<'s>> {
        let entry = &card.entry;
        let component = scope.component_of(card.id);
        let front = Job {
            card,
            side: Side::Front,
            size: entry.size,
            file: entry.front.as_ref(),
            built_in: component.kind.built_in_template(),
        };
        let back = Job { side: Side::Back, file: entry.back.as_ref().or(front.file), ..front };
        match &component.tuck_box {
            Some(tuck_box) => {
                let narrow = |side, length| Job {
                    card,
                    side,
                    size: Size::new(length, tuck_box.depth),
                    file: tuck_box.side.as_ref(),
                    built_in: "builtin/box-side.svg",
                };
                vec![
                    front,
                    back,
                    narrow(Side::Spine, entry.size.height),
                    narrow(Side::End, entry.size.width),
                ]
            }
            None if entry.back.is_some() => vec![front, back],
            None => vec![front],
        }
    }

    /// The template's name, and the file that gives it.
    fn key(&self) -> (String, String) {
        match self.file {
            Some(file) => (file.value.clone(), file.span.source.path.clone()),
            None => (self.built_in.to_owned(), String::new()),
        }
    }

    /// The names that only boards and boxes have, and `deck` at this face's own size.
    pub fn own_names(&self, scope: &Scope) -> Value {
        let size = size_members(self.size);
        let mut names: Vec<(&str, Value)> =
            match (&scope.component_of(self.card.id).tuck_box, &self.card.entry.board) {
                (_, Some(board)) => {
                    let (lists, measures): (Vec<_>, Vec<_>) = board
                        .members()
                        .into_iter()
                        .map(|(name, member)| (name, scope.translated(member)))
                        .partition(|(name, _)| matches!(*name, "cells" | "tracks"));
                    lists
                        .into_iter()
                        .chain([("board", value::table(size.clone().into_iter().chain(measures)))])
                        .collect()
                }
                (Some(tuck_box), _) => {
                    let panel = ["front", "back", "side", "end"][self.side as usize];
                    let holds =
                        value::list(tuck_box.holds.iter().map(|name| Value::from(name.as_str())));
                    let own = [
                        ("depth", value::number(tuck_box.depth.0)),
                        ("holds", holds),
                        ("count", Value::from(tuck_box.count as u64)),
                        ("panel", panel.into()),
                    ];
                    vec![(
                        "box",
                        value::table(size_members(self.card.entry.size).into_iter().chain(own)),
                    )]
                }
                _ => return Value::none(),
            };
        let deck = scope.lookup(self.card, "deck");
        names.push((
            "deck",
            value::table(
                value::members(&deck).map(|(name, member)| (name, member.clone())).chain(size),
            ),
        ));
        value::table(names)
    }
}

/// A file that is run through Tera.
pub fn template_text(
    world: &World,
    name: &str,
    beside: &str,
    dialect: Dialect,
) -> Fallible<TemplateText> {
    Ok(editor::mended(world.find(name, &[beside.to_owned()])?.source()?, dialect == Dialect::Svg))
}

/// A template, or why it cannot be used.
type Compiled = Result<Arc<Template>, Vec<Diagnostic>>;

pub struct Templates {
    by_name: HashMap<(String, String), Compiled>,
    /// For each file, a face of each component that draws on it.
    users: HashMap<String, IndexMap<usize, (CardId, Side)>>,
}

impl Templates {
    /// Compiles the templates of the whole game, so that one which several decks share may use
    /// the fields of any of them.
    pub fn compile(world: &World, scope: &Scope) -> Templates {
        let mut templates = Templates { by_name: HashMap::new(), users: HashMap::new() };
        let cards = scope.all_cards();
        let mut seen = IndexSet::new();
        for job in cards
            .flat_map(|card| Job::all_of(card, scope))
            .filter(|job| seen.insert((job.card.id.component, job.key())))
        {
            let include =
                |name: &str, beside: &str| template_text(world, name, beside, Dialect::Svg);
            let compile = || {
                Template::compile(
                    include(&job.key().0, &job.key().1).map_err(|error| vec![error])?,
                    Dialect::Svg,
                    &include,
                )
                .map(Arc::new)
            };
            for path in templates
                .by_name
                .entry(job.key())
                .or_insert_with(compile)
                .iter()
                .flat_map(|template| template.paths())
            {
                templates
                    .users
                    .entry(path.to_owned())
                    .or_default()
                    .insert(job.card.id.component, (job.card.id, job.side));
            }
        }
        templates
    }

    fn names(&self, path: &str, scope: &Scope) -> Names {
        let users = &self.users[path];
        let names = scope.names(&users.keys().copied().collect::<Vec<_>>()).without_choices();
        let jobs: Vec<Job> = users
            .values()
            .flat_map(|(id, side)| {
                Job::all_of(scope.card(*id), scope).into_iter().find(|job| job.side == *side)
            })
            .collect();
        let names = jobs.iter().fold(names, |names, job| names.with_members(&job.own_names(scope)));
        let usual = jobs
            .first()
            .map(|job| usual::value(&job.card.value, &scope.game, job.card.id.component, &[]));
        names.or(&Names::default()
            .with("usual", usual.unwrap_or_else(Value::none))
            .with("side", "front".into()))
    }

    /// Reports what is wrong with the templates of these jobs, and returns those that use unknown names.
    pub fn check(&self, jobs: &[Job], scope: &Scope, diagnostics: &Diagnostics) -> HashSet<Digest> {
        let (mut checked, mut misspelt) = (IndexSet::new(), HashSet::new());
        for job in jobs {
            match &self.by_name[&job.key()] {
                Err(errors) => diagnostics.extend(errors.iter().map(|error| {
                    error.clone().or_at(job.file.map_or(&job.card.entry.span, |file| &file.span))
                })),
                Ok(template) if checked.insert(job.key()) => {
                    let is_sound = |path: &str| {
                        self.users[path]
                            .keys()
                            .all(|component| !scope.game.components[*component].is_incomplete)
                    };
                    if template.paths().all(is_sound)
                        && !diagnostics.accept(template.check(&|path| self.names(path, scope)))
                    {
                        misspelt.insert(template.digest);
                    }
                }
                Ok(_) => {}
            }
        }
        misspelt
    }

    pub fn of(&self, job: &Job) -> Option<&Template> {
        self.by_name[&job.key()].as_deref().ok()
    }
}
