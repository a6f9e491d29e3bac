//! How the kits are configured, and what a story says of itself: options, extensions, files and test scripts.

use super::{Synopsis, variables};
use crate::abi::{INFORM6, abi};
use crate::db::{Db, Module, Story};
use crate::emit::names;
use crate::inter::code::*;
use crate::inter::{Array, Constant, Package, Symbol, Value};
use crate::model::configuration::{configuration, is_standard};
use crate::model::kinds::KindId;
use crate::model::model;
use crate::model::world::{self, FileOwner, ResourceForm};
use crate::syntax::{Words, printed};

pub(super) fn packages(db: &dyn Db) -> Vec<Package> {
    let mut synopsis = Synopsis::new(db, "publication");
    add_configuration(db, &mut synopsis);
    add_extensions(db, &mut synopsis);
    add_resources(db, &mut synopsis);
    add_tests(db, &mut synopsis);
    let options = model(db).use_options.iter().enumerate().map(|(number, option)| {
        let path = names::declared_path(db, option, "use_options");
        Package::new(path, "_use_option")
            .with(Constant::new(names::use_option(db, option.id), number))
    });
    options.chain([synopsis.finish()]).collect()
}

fn add_configuration(db: &dyn Db, synopsis: &mut Synopsis) {
    let (abi, model) = (abi(db), model(db));
    let active = |name: &str| {
        model.use_options.iter().find(|option| option.is_in_force() && option.name.are(name))
    };
    let uses = |name: &str| active(name).is_some();
    synopsis.constant(abi.exports.configuration, abi.configuration(configuration(db), uses));
    synopsis.constant(abi.exports.look_mode, abi.look_mode(uses));
    let heap = active(abi.english.heap_option).and_then(|option| option.minimum).unwrap_or(0);
    synopsis.constant(abi.exports.heap_size, abi.heap_size(heap as usize));
    for (name, value) in model.publication.memory_settings.iter() {
        if let Some(setting) = INFORM6.memory_setting(name) {
            synopsis.constant(setting, *value as usize);
        }
    }

    let options = model.use_options.iter().flat_map(|option| {
        let minimum = option.minimum.map(|minimum| format!(" [{minimum}]")).unwrap_or_default();
        let name = format!("{} option{minimum}", option.name.name());
        [option.is_in_force().into(), Value::text(&name)]
    });
    synopsis.array(abi.support.use_options, options);
    synopsis.constant(abi.exports.use_option_count, model.use_options.iter().len());
}

/// An extension is left out of the short credits if it is standard or modest, or if the story is modest
/// and has the same author.
fn add_extensions(db: &dyn Db, synopsis: &mut Synopsis) {
    let (model, modules) = (model(db), Story::get(db).modules(db));
    let (abi, modest) = (abi(db), model.publication.modest.slice(&()));
    let is_story_modest = modest.iter().any(|module| module.extension(db).is_none());
    let author = variables::named(model, abi.english.story_author).filter(|_| is_story_modest);
    let author = match author.and_then(|author| model.start.value(author.id)) {
        Some(world::Value::Text(text)) => text.content(db),
        _ => None,
    };
    let is_modest = |module: &Module| {
        (is_standard(db, *module) && !abi.credits_standard)
            || modest.contains(module)
            || module.extension(db).as_ref().is_some_and(|it| Some(&it.extension.author) == author)
    };
    let credits: Vec<(Module, String)> =
        modules.iter().filter_map(|&module| Some((module, credit(db, module)?))).collect();
    let line = |(_, credit): &(Module, String)| print(text(&format!("{credit}\n")));
    let short = credits.iter().filter(|(module, _)| !is_modest(module));
    synopsis.function(abi.exports.short_credits, &[], short.map(line));
    synopsis.function(abi.exports.full_credits, &[], credits.iter().map(line));
    synopsis.table(abi.support.extensions, credits.iter().map(|(_, credit)| Value::text(credit)));
}

fn credit(db: &dyn Db, module: Module) -> Option<String> {
    let opening = module.extension(db).as_ref()?;
    let version =
        opening.version.as_ref().map(|version| format!(" version {version}")).unwrap_or_default();
    let mut rubrics = model(db).publication.rubrics.iter().filter(|(owner, _)| *owner == module);
    let further =
        rubrics.nth(1).map(|(_, text)| format!(" ({})", text.content(db))).unwrap_or_default();
    Some(format!("{}{version} by {}{further}", opening.extension.title, opening.extension.author))
}

fn add_resources(db: &dyn Db, synopsis: &mut Synopsis) {
    let (abi, model) = (abi(db), model(db));
    let [mut figures, mut sounds, mut files] = [(); 3].map(|()| vec![Value::from(0)]);
    for (resource, number) in model.publication.numbered_resources() {
        let is_sound = matches!(resource.form, ResourceForm::Sound { .. });
        if is_sound { &mut sounds } else { &mut figures }.push(number.cast_signed().into());
    }
    for resource in model.publication.resources.iter() {
        if let ResourceForm::File { binary, owner } = &resource.form {
            let name = format!("file {}", model.instances[resource.instance].label);
            let enclosure = &mut synopsis.enclosure;
            let owner = match owner {
                FileOwner::ThisProject => abi.exports.ifid.into(),
                FileOwner::AnotherProject => Value::null(),
                FileOwner::Project(ifid) => {
                    let symbol = enclosure.fresh(&format!("owner of {name}"));
                    enclosure.package.extend(counted_string(symbol, &format!("//{ifid}//")));
                    symbol.into()
                }
            };
            let file = resource.file.as_deref().unwrap_or_default();
            let record = enclosure.constant(&name, |it| abi.file_record(it, file, *binary, owner));
            files.push(record.into());
        }
    }
    let count = model.kind_details(KindId::EXTERNAL_FILE).values.len();
    synopsis.constant(abi.exports.file_count, count);
    synopsis.list(abi.exports.figures, figures);
    synopsis.list(abi.exports.sounds, sounds);
    synopsis.list(abi.exports.files, files);
}

fn latin_1(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|character| if character <= 'ÿ' { character } else { '?' })
}

/// An array of bytes of which the first is the length.
pub(in crate::emit) fn counted_string(symbol: Symbol, text: &str) -> Option<Constant> {
    let characters: Vec<char> = latin_1(text).take(u8::MAX.into()).collect();
    Array::bytes(symbol, None).value(characters.len()).values(characters).finish().ok()
}

/// A script as the kits are to type it. A space at the end of a command can change how it is parsed.
pub(super) fn typed(script: &str) -> String {
    let script = printed(&script.replace("[']", "\u{1}")).replace('\u{1}', "'").to_lowercase();
    let commands: Vec<_> = script.split('/').map(|command| command.trim_matches(' ')).collect();
    let script = commands.join("/");
    script.strip_suffix('/').map_or_else(|| script.clone(), |rest| format!("{rest} "))
}

/// The `TEST` command. A script's commands are followed by bars, since the kits read a little past its end.
fn add_tests(db: &dyn Db, synopsis: &mut Synopsis) {
    let (abi, tests) = (abi(db), &model(db).publication.tests);
    let mut cases = Vec::new();
    for test in tests.iter() {
        let package = &mut synopsis.enclosure.package;
        let at = |part| package.path.child(&format!("test {} {part}", test.name));
        let (script, setting) = (at("script"), at("setting"));
        let commands = typed(test.commands.content(db));
        package.extend(
            Array::bytes(script, None).values(latin_1(&commands)).values(['|'; 4]).finish(),
        );
        let room = super::or_zero(test.room.map(|room| names::instance(db, room)));
        let possessions = test.possessions.iter().map(|thing| names::instance(db, *thing));
        package
            .push(Array::words(setting, None).value(room).values(possessions).number(0).finish());
        let start = abi.start_test(script, setting, commands.chars().count());
        cases.push(case(Value::word(test.name.as_str()), [start]));
    }
    let listing: String = tests.iter().map(|test| format!("'test {}'\n", test.name)).collect();
    cases.push(default_case([print(text(&match tests.is_empty() {
        true => ">--> No test scripts exist for this game.\n".to_owned(),
        false => format!(">--> The following tests are available:\n{listing}\n"),
    }))]));
    synopsis.function(abi.exports.run_test, &[], [if_debug([switch(abi.special_word, cases)])]);
}
