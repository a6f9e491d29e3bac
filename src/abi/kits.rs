//! The names that the kits define, as Inform 10.1 spells them.

use super::table::names;
use super::{English, Exports, KindIdentifiers, KitNames, PropertyValue, Support, Template};
use crate::syntax::i6::Compiler;

names! {
    /// The agreement with one release of Inform. Its own fields are what the kits define.
    pub struct Abi {
        /// What the kits themselves are called.
        pub kits: KitNames = KitNames::new(),
        /// The identifiers of the kinds of the language.
        pub kinds: KindIdentifiers = KindIdentifiers::new(),
        /// What a story must define for the kits.
        pub exports: Exports = Exports::new(),
        /// What the compiler's own Inform 6 defines, or asks a story to.
        pub support: Support = Support::new(),
        /// What the library's source text calls the things that the compiler gives a meaning to.
        pub english: English = English::V10_1,
        /// What the library has in place of kits.
        pub template: Option<Template> = None,
        /// What Inform gives the story's Inform 6 to.
        pub compiler: Compiler = Compiler::Inter,
        /// What the library takes a property to be.
        pub property_value: PropertyValue = PropertyValue::Description,
        /// The names that only a debug build defines.
        pub(super) debugging_names: &'static [&'static str] = &["DEBUG"],
        /// The text of [`SupportFile::Tables`](super::SupportFile::Tables).
        pub(super) tables_support: &'static str =
            concat!(include_str!("support/tables.i6"), include_str!("support/kits.i6")),
        /// The words that say why a traced rule does not apply, unless numbers do.
        pub(super) trace_words: Option<[&'static str; 4]> = None,
        /// Whether `VERSION` names those of the standard extensions that do not ask to be left out.
        pub credits_standard: bool = false,
        /// Whether `RULES` shows the rules that are defined in Inform 6.
        pub traces_own_rules: bool = true,
        /// What a quotation mark is printed as, in the heading that stands for a nameless rule.
        pub quote_in_rule_names: char = '~',
        /// Whether it is known what this release refuses, so that a warning can say so.
        pub has_known_refusals: bool = true,
        /// Stands for all actions in [`Self::was_done_to()`].
        pub any_action: i32 = -1,
        /// What a rule returns if the action that it tried has failed.
        pub action_failed: i32 = 2,
        /// Asks for an action's name alone, with `it` for its noun.
        pub action_name_only: i32 = 2,
        /// What a `parse_name` function gives if the player could tell two objects apart.
        pub distinguishable: i32 = -2,
        /// What one gives to leave the parser to try the single words.
        pub undecided: i32 = -1,
        /// The number of the first name of a column.
        pub first_column: i32 = 100,
        /// The seed of a story whose randomness is fixed.
        pub fixed_seed: i32 = -16339,
        /// The word that the parser supplies when a command does not begin with one it knows.
        pub no_verb: &'static str = "no.verb",
        /// What the library's inline definitions call the locals for the chosen table and row.
        pub chosen_row: [&'static str; 2] = ["ct_0", "ct_1"],
    }

    // Blocks, and the stack that holds a function's own.
    create_block "BlkValueCreate"(kind); create_block_at "BlkValueCreate"(kind, short_block);
    copy_block "BlkValueCopy"(to, from); compare_blocks "BlkValueCompare"(left, right);
    free_block "BlkValueFree"(block);
    stack_frame "I7SFRAME"; create_stack_frame "StackFrameCreate"(words);
    create_on_stack "BlkValueCreateOnStack"(offset, kind);
    free_on_stack "BlkValueFreeOnStack"(offset);

    // Texts, and saying.
    text_kind_packed "CONSTANT_PACKED_TEXT_STORAGE";
    text_kind_perishable "CONSTANT_PERISHABLE_TEXT_STORAGE";
    empty_string "EMPTY_TEXT_PACKED"; empty_text "EMPTY_TEXT_VALUE";
    say_text "TEXT_TY_Say"(text); compare_texts "TEXT_TY_Compare"(left, right);
    expand_text "TEXT_TY_ExpandIfPerishable"(to, from);
    snippet_to_text "SNIPPET_TY_to_TEXT_TY"(text, snippet);
    snippet_matches "SnippetMatches"(snippet, topic);
    issue_response "ResponseViaActivity"(response); shows_brackets "suppress_text_substitution";
    has_said "say__p"; paragraphing "say__pc"; number_said "say__n";
    begin_content "ParaContent"(); clear_paragraphing "ClearParagraphing"(flag);
    divide_paragraph "DivideParagraphPoint"(); adjust_paragraph "AdjustParagraphPoint"();
    print_name "PrintShortName"(object); print_or_run "PrintOrRun"(object, property, is_inline);
    list_style "c_style"; inventory_stage "inventory_stage"; style_english "ENGLISH_BIT";
    style_newline "NEWLINE_BIT"; style_indent "INDENT_BIT"; style_no_article "NOARTICLE_BIT";
    verb_positive "CV_POS"; verb_negative "CV_NEG"; verb_meaning "CV_MEANING";
    verb_person "PNToVP"(); story_tense "story_tense";

    // Numbers.
    print_decimal "DecimalNumber"; compare_unsigned "UnsignedCompare";
    random_number "GenerateRandomNumber"; absolute "NUMBER_TY_Abs"(number);
    divide "IntegerDivide"(left, right); remainder "IntegerRemainder"(left, right);
    round_off "RoundOffValue"(number, step);
    square_root "SquareRoot"(number); cube_root "CubeRoot"(number);
    number_to_time "NUMBER_TY_to_TIME_TY"(number);
    number_to_real "NUMBER_TY_to_REAL_NUMBER_TY"(number);
    real_to_number "REAL_NUMBER_TY_to_NUMBER_TY"(real);
    compare_reals "REAL_NUMBER_TY_Compare"(left, right); real_absolute "REAL_NUMBER_TY_Abs"(real);
    real_plus "REAL_NUMBER_TY_Plus"; real_minus "REAL_NUMBER_TY_Minus";
    real_times "REAL_NUMBER_TY_Times"; real_divide "REAL_NUMBER_TY_Divide";
    real_remainder "REAL_NUMBER_TY_Remainder"; real_round_off "REAL_NUMBER_TY_Approximate";
    real_negate "REAL_NUMBER_TY_Negate"; real_power "REAL_NUMBER_TY_Pow";
    real_square_root "REAL_NUMBER_TY_Root"; real_cube_root "REAL_NUMBER_TY_Cube_Root";

    // Lists and tables.
    list_length "LIST_OF_TY_GetLength"(list);
    list_entry "LIST_OF_TY_GetItem"(list, index);
    set_list_entry "WriteLIST_OF_TY_GetItem"(list, index, value);
    append_to_list "LIST_OF_TY_InsertItem"(list, value); say_list "LIST_OF_TY_Say"(list, format);
    resize_list "LIST_OF_TY_SetLength"(list, length, only_this_way, keeps_end);
    list_described "LIST_OF_TY_Desc"(list, description, kind);
    blank_cell "TABLE_NOVALUE"; empty_table "TheEmptyTable";
    cell_in_row "TableLookUpEntry"(table, column, row; access);
    cell_in_row_exists "ExistsTableLookUpEntry"(table, column, row);
    cell_by_key "TableLookUpCorr"(table, column, key_column, key; access);
    cell_by_key_exists "ExistsTableLookUpCorr"(table, column, key_column, key);
    row_with_key "ExistsTableRowCorr"(table, column, key);

    // Properties and variables.
    read_property "GProperty"(kind, owner, property);
    write_property "WriteGProperty"(kind, owner, property, value);
    provides_property "ProvidesProperty"(kind, owner, property);
    showme_allows "AllowInShowme"(property);
    property_wanted "property_to_be_totalled"; direction_wanted "property_loop_sign";
    variable_stack "MStack"; variable_offset "MstVO"(frame, index);
    variable_offset_if_any "MstVON"(frame, index);

    // What objects have, beside the properties that the library declares.
    short_name "short_name"; capitalized_name "cap_short_name"; saved_name "saved_short_name";
    parse_name "parse_name"; kind_number "KD_Count"; route_vector "vector";
    is_room "mark_as_room"; is_thing "mark_as_thing"; is_door "door"; is_container "container";
    is_supporter "supporter"; is_person "animate"; is_worn "worn"; is_absent "absent";
    room_index "room_index"; action_bitmap "action_bitmap"; door_direction "door_dir";
    door_destination "door_to"; found_in "found_in"; region_found_in "regional_found_in";
    part_parent "component_parent"; part_child "component_child"; part_sibling "component_sibling";

    // The world.
    player "player"; location "location"; real_location "real_location"; darkness "thedark";
    compass "Compass"; everywhere "FoundEverywhere"; story_has_ended "deadflag"; score "score";
    change_player "ChangePlayer"(person); remove_from_play "RemoveFromPlay"(thing);
    move_object "MoveObject"(thing, holder); make_part "MakePart"; wear "WearObject";
    move_backdrops "MoveFloatingObjects"(); is_everywhere "BackdropEverywhere"(backdrop);
    container_of "ContainerOf"; supporter_of "SupporterOf"; whole_of "PartOf";
    carrier_of "CarrierOf"; holder_of "HolderOf"; wearer_of "WearerOf"; owner_of "OwnerOf";
    location_of "LocationOf"(object); next_within "TestContainmentRange"(holder, after);
    can_see "TestVisibility"(viewer, thing); can_touch "TestTouchability"(toucher, thing);
    conceals "TestConcealment"(holder, thing); encloses "IndirectlyContains"(holder, thing);
    is_adjacent "TestAdjacency"(room, other);
    is_in_region "TestRegionalContainment"(object, region); is_in_scope "TestScope"(thing, viewer);
    loop_over_scope "LoopOverScope"(visitor, viewer); scope_result "los_rv";
    room_from "MapConnection"(room, direction); connect "AssertMapConnection"(room, direction, to);
    disconnect "AssertMapUnconnection"(room, direction, to);

    // Relations, and the tasks that a relation's handler is given.
    relation_task "RelationTest"(relation, task, left, right);
    set_relation_field "RlnSetF"(relation, field, value); relation_storage "RR_STORAGE";
    name_relation "RELATION_TY_Name"(relation, name); hashed_handler "DoubleHashSetRelationHandler";
    task_test "RELS_TEST"; task_make "RELS_ASSERT_TRUE"; task_unmake "RELS_ASSERT_FALSE";
    task_show "RELS_SHOW"; task_route "RELS_ROUTE_FIND"; task_any "RELS_LOOKUP_ANY";
    task_all_left "RELS_LOOKUP_ALL_X"; task_all_right "RELS_LOOKUP_ALL_Y"; task_list "RELS_LIST";
    left_unique "RELS_X_UNIQUE"; right_unique "RELS_Y_UNIQUE";
    symmetric "RELS_SYMMETRIC"; equivalence "RELS_EQUIVALENCE";
    be_one_to_one "RELATION_TY_OToOAdjective"; be_one_to_various "RELATION_TY_OToVAdjective";
    be_various_to_one "RELATION_TY_VToOAdjective"; be_symmetric "RELATION_TY_SymmetricAdjective";
    be_equivalence "RELATION_TY_EquivalenceAdjective";
    show_by_right "Relation_RShowOtoO"; show_by_left "Relation_ShowOtoO";
    show_bitmap "Relation_ShowVtoV"; show_groups "Relation_ShowEquiv";
    empty_property "Relation_EmptyOtoO"; empty_bitmap "Relation_EmptyVtoV";
    empty_groups "Relation_EmptyEquiv"; route_by_right "OtoVRelRouteTo";
    route_by_left "VtoORelRouteTo"; route_by_bitmap "VtoVRelRouteTo";
    test_bit "Relation_TestVtoV"(left, relation, right, is_symmetric);
    set_bit "Relation_NowVtoV"(left, relation, right, is_symmetric);
    clear_bit "Relation_NowNVtoV"(left, relation, right, is_symmetric);
    pair_objects "Relation_Now1to1"; pair_values "Relation_Now1to1V";
    unpair_objects "Relation_NowN1toV"; unpair_values "Relation_NowN1toVV";
    couple_objects "Relation_NowS1to1"; couple_values "Relation_NowS1to1V";
    uncouple_objects "Relation_NowSN1to1"; uncouple_values "Relation_NowSN1to1V";
    group_objects "Relation_NowEquiv"; group_values "Relation_NowEquivV";
    ungroup_objects "Relation_NowNEquiv"; ungroup_values "Relation_NowNEquivV";

    // Actions, and their history.
    action "action"; actor "actor"; requester "act_requester"; actor_location "actor_location";
    noun "noun"; second "second"; noun_typed "inp1"; second_typed "inp2"; is_silent "keep_silent";
    try_action "TryAction"(flags, actor, action, noun, second; store_in);
    perform_action "GenericVerbSub"(; rulebooks);
    try_stored "STORED_ACTION_TY_Try"(action; silently);
    store_current "STORED_ACTION_TY_Current"(action); adoption_answer "SAT_Tmp";
    adopt_stored "STORED_ACTION_TY_Adopt"(action); unadopt_stored "STORED_ACTION_TY_Unadopt"();
    was_done_to "TestActionBitmap"(noun, action); times_done "TimesActionHasHappened";
    turns_doing "TurnsActionHasBeenHappening"; is_being_done "ActionCurrentlyHappeningFlag";
    scene_status "scene_status"; scene_endings "scene_endings"; scene_latest_ending "scene_latest_ending";

    // Rules.
    rule_succeeds "RulebookSucceeds"; rule_fails "RulebookFails";
    latest_result "latest_rule_result"; failure_reason "reason_the_action_failed";
    rule_parameter "parameter_value"; break_between_rules "RulebookParBreak"(is_forbidden);
    empty_rulebook "EMPTY_RULEBOOK"; is_going_on "TestActivity"(activity; about);
    rule_tracing "debug_rules"; trace_rule "DB_Rule"(rule, number, event);

    // The command parser.
    word_number "wn"; next_word "NextWordStopped"(); parse_token "ParseTokenStopped"(sort, detail);
    token_elementary "ELEMENTARY_TT"; token_filter "ROUTINE_FILTER_TT"; token_scope "SCOPE_TT";
    token_routine "GPR_TT"; no_match "GPR_FAIL"; matched_words "GPR_PREPOSITION";
    matched_value "GPR_NUMBER"; parsed_value "parsed_number"; special_word "special_word";
    topic_start "consult_from"; topic_length "consult_words"; parser_action "parser_action";
    are_alike "##TheSame"; plural_found "##PluralFound"; parser_one "parser_one";
    parser_two "parser_two"; skip_articles "ArticleDescriptors"(); scope_stage "scope_stage";
    place_in_scope "PlaceInScope"(object, alone); no_scope_loops "suppress_scope_loops";
    next_best_error "nextbest_etype"; not_in_context "NOTINCONTEXT_PE";
    mistake "##MistakeAction"; mistake_reply "understand_as_mistake_number";
    start_test "TestStart"(script, setting, length);

    // Files, and problems in play.
    file_mark "AUXF_MAGIC_VALUE"; file_closed "AUXF_STATUS_IS_CLOSED";
    run_time_problem "RunTimeProblem"(problem; details); cannot_iterate "RTP_CANTITERATE";
    wrong_kind_assigned "RTP_WRONGASSIGNEDKIND"; wrong_kind_related "RTP_RELKINDVIOLATION";
    wrong_kind_given "ArgumentTypeFailed"(line, extension);
    check_kind_returned "CheckKindReturned"(value, class);
}
