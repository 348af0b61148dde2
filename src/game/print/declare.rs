//! The macro that turns the table of print settings into structs, flags and a reader.

use clap::Arg;

use super::form::{SettingForm, SettingSyntax};

/// The smallest part of a game that may have its own value of a setting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SettingLevel {
    Component,
    Game,
}

/// What the game file's keys and the JSON Schema need to know about one print setting.
pub struct SettingDeclaration {
    pub name: &'static str,
    /// One or more whole sentences.
    pub description: &'static str,
    pub syntax: SettingSyntax,
    /// Gives the default, as it is typed in the game file.
    pub default: fn() -> String,
    pub level: SettingLevel,
}

/// The flag of a setting. That of `own_sheets` is `--own-sheets`, and `--own_sheets` works too.
pub fn flag<T>(
    name: &'static str,
    description: &str,
    form: impl SettingForm<T>,
    default: T,
) -> Arg {
    // clap takes only names that last for the whole run.
    let long_name: &str = name.replace('_', "-").leak();
    let value_name: &str = name.to_uppercase().leak();
    let description = description.trim().trim_end_matches('.');
    let help = format!("{description} [default: {}]", form.flag_text(default));

    let mut flag = Arg::new(name).long(long_name).value_name(value_name).help(help);
    if long_name != name {
        flag = flag.alias(name);
    }
    form.configure(flag)
}

/// Defines `PrintOptions` and `PrintSettings`, each with a field for every row that it is given.
macro_rules! print_settings {
    ($(
        $(#[doc = $description:literal])+
        $name:ident: $type:ty { form: $form:expr, default: $default:expr, level: $level:ident }
    )+) => {
        use $crate::expr::{Value, value};
        use $crate::game::print::declare::{SettingDeclaration, SettingLevel, flag};
        use $crate::game::print::form::{SettingForm, SettingsTable};

        /// The settings that one source gives: the flags, `[print]`, or a component's `print`.
        #[derive(Debug, Clone, Default)]
        pub struct PrintOptions {
            $( $(#[doc = $description])+ pub $name: Option<$type>, )+
        }

        /// The settings that a game or a component is printed with.
        #[derive(Debug, Clone, PartialEq)]
        pub struct PrintSettings {
            $( $(#[doc = $description])+ pub $name: $type, )+
        }

        impl PrintSettings {
            /// Takes each setting from the first source that gives it, or else its default.
            pub fn from(sources: &[&PrintOptions]) -> PrintSettings {
                PrintSettings {
                    $( $name: sources.iter().find_map(|source| source.$name).unwrap_or($default), )+
                }
            }

            /// `print`, as templates see it.
            pub fn value(&self) -> Value {
                value::table([$( (stringify!($name), $form.template_value(self.$name)), )+])
            }

            /// Every setting, in the order of the table.
            pub fn declarations() -> Vec<SettingDeclaration> {
                vec![$(
                    SettingDeclaration {
                        name: stringify!($name),
                        description: concat!($($description),+).trim(),
                        syntax: SettingForm::<$type>::syntax(&$form),
                        default: || $form.key_text($default),
                        level: SettingLevel::$level,
                    },
                )+]
            }
        }

        impl PrintOptions {
            /// The settings that a table of the game file gives.
            pub fn read(table: &impl SettingsTable) -> PrintOptions {
                PrintOptions { $( $name: $form.read(table, stringify!($name)), )+ }
            }
        }

        impl clap::Args for PrintOptions {
            fn augment_args(command: clap::Command) -> clap::Command {
                command
                    .next_help_heading("Printing (each overrides the game's [print] table)")
                    $( .arg(flag(stringify!($name), concat!($($description),+), $form, $default)) )+
            }

            fn augment_args_for_update(command: clap::Command) -> clap::Command {
                PrintOptions::augment_args(command)
            }
        }

        impl clap::FromArgMatches for PrintOptions {
            fn from_arg_matches(flags: &clap::ArgMatches) -> Result<PrintOptions, clap::Error> {
                let mut options = PrintOptions::default();
                options.update_from_arg_matches(flags)?;
                Ok(options)
            }

            fn update_from_arg_matches(
                &mut self,
                flags: &clap::ArgMatches,
            ) -> Result<(), clap::Error> {
                $( self.$name = flags.get_one(stringify!($name)).copied().or(self.$name); )+
                Ok(())
            }
        }
    };
}

pub(super) use print_settings;
