//! The package of a rule.

use std::sync::Arc;

use super::paths::{rule_function, rule_path};
use super::responses::{response_handler, response_package};
use crate::db::{Db, Rule};
use crate::inter::{Package, Value};
use crate::model::responses::responses;
use crate::syntax::Words;

#[salsa::tracked(returns(clone))]
pub fn rule_package(db: &dyn Db, rule: Rule) -> Arc<Package> {
    let mut package = Package::new(rule_path(db, rule), "_rule");
    if !rule.name(db).is_empty() {
        package = package.with_metadata("name", Value::text(rule.name(db).name().as_str()));
    }
    package = package.with_metadata("value", rule_function(db, rule));
    package.extend(responses(db, rule).iter().map(|&cue| response_package(db, cue)));
    package.extend(response_handler(db, rule));
    Arc::new(package)
}
