//! A game that has been read, in its plain language and in the language that is printed.

use std::sync::Arc;

use crate::diag::{Code, Diagnostic, Fallible, suggest};
use crate::game::{Game, Language, Scope};
use crate::rules;

/// The two views of one game. They are the same unless a translation is printed.
pub struct Scopes {
    /// The plain fields, which rules and `--where` see in every language.
    pub plain: Arc<Scope>,
    /// The fields as they are printed.
    pub printed: Arc<Scope>,
}

impl Scopes {
    pub(super) fn new(game: Game) -> Scopes {
        let game = Arc::new(game);
        let plain = Arc::new(Scope::in_language(&game, None));
        Scopes::in_language(plain, game.info.chosen_language.as_ref())
    }

    pub(super) fn in_language(plain: Arc<Scope>, language: Option<&Language>) -> Scopes {
        let printed = match language {
            Some(_) => Arc::new(Scope::in_language(&plain.game, language)),
            None => Arc::clone(&plain),
        };
        Scopes { plain, printed }
    }

    pub fn game(&self) -> &Game {
        &self.plain.game
    }

    /// Fails if the game is not made for the player count or the language that was asked for.
    pub fn check_overrides(&self) -> Fallible<()> {
        check_players(self.game())?;
        check_language(self.game())
    }
}

fn check_players(game: &Game) -> Fallible<()> {
    let info = &game.info;
    if let Some(count) = info.chosen_players
        && let Some(range) = &info.player_range
        && !range.contains(&count)
    {
        let message = format!(
            "{} is for {} to {} players, not {count}",
            info.name,
            range.start(),
            range.end()
        );
        let error = Diagnostic::new(Code::BadValue, message);
        return Err(error.hint("give --players a number in that range"));
    }
    Ok(())
}

fn check_language(game: &Game) -> Fallible<()> {
    let declared = &game.info.languages;
    let Some(chosen) = &game.info.chosen_language else { return Ok(()) };
    let is_known = match declared.as_slice() {
        [] => rules::has_translations(game, chosen),
        _ => declared.contains(chosen),
    };
    // A list that could not be read may hold the translations.
    if is_known || game.is_incomplete() {
        return Ok(());
    }
    let hint = if declared.is_empty() {
        let example = chosen.name_for("text");
        format!("add fields like `{example}`, or leave out --lang for the plain ones")
    } else {
        let codes: Vec<String> = declared.iter().map(Language::to_string).collect();
        format!("add it to `languages`, or {}", suggest("", codes.iter().map(String::as_str)))
    };
    let message = format!("{} has no language `{chosen}`", game.info.name);
    Err(Diagnostic::new(Code::BadValue, message).hint(hint))
}
