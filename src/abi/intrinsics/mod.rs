//! The compiler's own versions of the routines that stories spend most time in.
//!
//! An intrinsic stands in for a routine only if that, and every routine whose work it does too, has
//! a [known fingerprint](known). Where it has no quick way, it calls the original.

mod known;

use super::{Abi, Inquiry::*, PropertyValue};
use crate::inter::Symbol;

/// What an intrinsic can ask the optimiser about a constant. Of anything else the answer is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Inquiry {
    IsConstant,
    /// The address of the first object, and how many bytes they all take.
    FirstObject,
    ObjectSpan,
    /// A table of how far apart they are, and then of the address that each has without the optimiser.
    FormerAddresses,
    /// A copy of the header that the file has without the optimiser.
    FormerHeader,
    /// The shape at each of those bytes, and how many bytes an entry has.
    Shapes,
    ShapeWidth,
    /// The set of the shapes that are of a class.
    Members,
    /// By a property's description: the shapes that have it, and those that are also allowed it.
    Providers,
    Owners,
    /// By a property's number: the word of each object that has its value, its address, or its count of words.
    ValueSlot,
    AddressSlot,
    CountSlot,
}

impl Inquiry {
    /// Each, with the function that makes it.
    pub(crate) fn all() -> impl Iterator<Item = (Inquiry, Symbol)> {
        let all = [
            IsConstant,
            FirstObject,
            ObjectSpan,
            FormerAddresses,
            FormerHeader,
            Shapes,
            ShapeWidth,
            Members,
            Providers,
            Owners,
            ValueSlot,
            AddressSlot,
            CountSlot,
        ];
        all.into_iter().map(|it| (it, Symbol::plug(&format!("Inquiry__{it:?}"))))
    }
}

pub(crate) struct Intrinsic {
    /// The routine that it stands in for, and then the others that must be the known ones.
    routines: &'static str,
    /// How many arguments it takes.
    pub arity: usize,
    /// The argument that has to be a constant.
    pub key: Option<usize>,
    /// Arrays that no other routine may write to, and variables that no other may name.
    owned: &'static str,
    pub manner: Manner,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Manner {
    /// Any call can be made to it or to the original.
    Optional,
    /// The same, but it starts the machine's heap, after which memory cannot be resized.
    Allocating,
    /// It takes the original's place, since the two do not agree.
    Outright,
}

const fn of(routines: &'static str, arity: usize) -> Intrinsic {
    Intrinsic { routines, arity, key: None, owned: "", manner: Manner::Optional }
}

const fn keyed(routines: &'static str, arity: usize, key: usize) -> Intrinsic {
    Intrinsic { key: Some(key), ..of(routines, arity) }
}

const fn owning(routines: &'static str, arity: usize, owned: &'static str) -> Intrinsic {
    Intrinsic { owned, ..of(routines, arity) }
}

fn plugs(names: &'static str) -> impl Iterator<Item = Symbol> {
    names.split_whitespace().map(Symbol::plug)
}

static INTRINSICS: &[Intrinsic] = &[
    keyed("Veneer__OfClass", 2, 1),
    keyed("Veneer__ReadNumbered", 2, 1),
    keyed("Veneer__Provides", 2, 1),
    keyed("Veneer__Read", 2, 1),
    keyed("Veneer__Write", 3, 1),
    keyed("Veneer__Address", 2, 1),
    keyed("Veneer__Length", 2, 1),
    keyed("GProperty ProvidesProperty WhetherProvides ScanPropertyMetadata", 4, 2),
    keyed("WriteGProperty ProvidesProperty WhetherProvides ScanPropertyMetadata", 4, 2),
    keyed("ProvidesProperty ScanPropertyMetadata", 4, 2),
    keyed("WhetherProvides ScanPropertyMetadata", 4, 2),
    of("FlexSize", 1),
    of("HeapMakeSpace HeapNetFreeSpace FlexSize", 2),
    of("FlexRecutInternal FlexSize", 2),
    of("BlkValueRead BlkValueGetLongBlock FlexSize", 3),
    of(
        "TEXT_TY_CharacterLength BlkValueRead BlkValueGetLongBlock BlkValueLBCapacity
        FlexTotalSize FlexSize TEXT_TY_Temporarily_Transmute TEXT_TY_Untransmute",
        1,
    ),
    of(
        "BlkValueWrite BlkMakeMutable BlkValueGetRefCountPrimitive BlkValueGetLongBlock
        FlexSize",
        4,
    ),
    of(
        "BlkValueCopy BlkValueWeakKind BlkValueQuickCopyPrimitive BlkValueDestroyPrimitive
        BlkValueDecRefCountPrimitive BlkValueIncRefCountPrimitive BlkValueGetLongBlock
        BlkValueCopySB2 TEXT_TY_Support TEXT_TY_CopySB",
        2,
    ),
    of(
        "BlkValueFree BlkValueWeakKind BlkValueDestroyPrimitive BlkValueDecRefCountPrimitive
        BlkValueGetLongBlock",
        1,
    ),
    of("Arrcpy", 5),
    of("GetHashValue", 2).in_manner(Manner::Outright),
    of(
        "TEXT_TY_RE_CompileTree TEXT_TY_RE_Node TEXT_TY_RE_ExpandChoices TEXT_TY_RE_CheckTree
        TEXT_TY_RE_RangeSyntaxCorrect TEXT_TY_RE_Width TEXT_TY_RE_ParseAtPosition BlkValueRead
        TEXT_TY_CharacterLength",
        2,
    )
    .in_manner(Manner::Allocating),
    owning(
        "TEXT_TY_RE_Parse TEXT_TY_RE_ParseAtPosition TEXT_TY_RE_MatchSubstring
        TEXT_TY_RE_SeekBacktrack TEXT_TY_RE_FailSubexpressions TEXT_TY_RE_EraseConstraints
        TEXT_TY_RE_Clear_Markers TEXT_TY_RevCase BlkValueRead TEXT_TY_CharacterLength",
        4,
        "TEXT_TY_RE_RewindCount",
    ),
    of("TableRowIsBlank CheckTableEntryIsBlank", 2),
    of("ExistsTableLookUpCorr CheckTableEntryIsBlank TableFindCol", 4),
    of("ExistsTableRowCorr CheckTableEntryIsBlank TableFindCol TableRows", 3),
    of("TableRowCorr TableFindCol", 3),
    of("NextWord", 0),
    of("NounWord NextWord", 0),
    of("Refers NextWordStopped NextWord", 2),
    keyed("WordInProperty", 3, 2),
    of("TryGivenObject RunRoutines NounWord Refers NextWordStopped NextWord", 2),
    of(
        "MatchTextAgainstObject TryGivenObject RunRoutines NounWord Refers NextWordStopped
        NextWord",
        1,
    ),
    of("DoScopeActionAndRecurse ScopeWithin IsSeeThrough", 3),
    of("NumberWord", 1),
    of("VM_UpperToLowerCase glk_char_to_lower", 1),
    owning("UnpackGrammarLine AnalyseToken", 1, "line_token line_ttype line_tdata"),
    of("FindAction", 1),
    of("SetActionBitmap", 2),
    of("TestAdjacency", 2),
    of("IndirectlyContains HolderOf", 2),
    of("Relation_TestVtoV RlnGetF", 4),
    owning("FixInhibitFlag", 0, "inhibit_flag saved_debug_rules"),
];

impl Intrinsic {
    /// The Inform 6 of them all.
    pub(crate) const SOURCE: &str = concat!(
        include_str!("objects.i6"),
        include_str!("values.i6"),
        include_str!("patterns.i6"),
        include_str!("trees.i6"),
        include_str!("tables.i6"),
        include_str!("parser.i6"),
        include_str!("naming.i6"),
        include_str!("actions.i6"),
    );

    const fn in_manner(self, manner: Manner) -> Intrinsic {
        Intrinsic { manner, ..self }
    }

    pub(crate) fn all() -> impl Iterator<Item = &'static Intrinsic> {
        INTRINSICS.iter()
    }

    pub(crate) fn routines(&self) -> impl Iterator<Item = Symbol> {
        plugs(self.routines)
    }

    pub(crate) fn owned(&self) -> impl Iterator<Item = Symbol> {
        plugs(self.owned)
    }

    pub(crate) fn original(&self) -> Symbol {
        self.routines().next().expect("each stands in for a routine")
    }

    pub(crate) fn symbol(&self) -> Symbol {
        Symbol::plug(&format!("Intrinsic__{}", self.original()))
    }

    /// `fingerprint` gives that of a function which the story has. One that it lacks is not relied
    /// on, as the original could not be linked if it called that.
    pub(crate) fn is_recognised(&self, fingerprint: impl Fn(Symbol) -> Option<u64>) -> bool {
        let is_known = |routine| fingerprint(routine).is_none_or(|it| known::is_known(routine, it));
        fingerprint(self.original()).is_some() && self.routines().all(is_known)
    }
}

/// Where the profiles of published stories show most of a turn to go, once the intrinsics are in.
const HOT: &str = "
    Veneer__ReadAny Veneer__WriteAny Veneer__ProvidesAny Veneer__Description Veneer__Send
    Quick__IsPlaced Quick__Has Quick__HasShape Quick__Number Quick__Read Quick__Write Quick__Word
    Quick__ReadsNames Quick__CanTry Quick__ScopeParts Quick__IsNamed Quick__NextOpening
    Quick__FindOpenings TEXT_TY_RE_MatchSubstring Quick__IsOrdinary Quick__RunParseName Quick__Try
    Quick__TakeNames MatchTextAgainstObject BlkValueRead ContainerOf WriteListFrom TestScope
    SearchScope TestRegionalContainment TEXT_TY_Compare_Inner TEXT_TY_BlobAccessI
    LIST_OF_TY_InsertItem TEXT_TY_Say GetEitherOrProperty SetEitherOrProperty RunRoutines
    FollowRulebook ProcessActivityRulebook BeginActivity ForActivity EndActivity CarryOutActivity
    MStack_CreateRBVars MStack_DestroyRBVars MStack_GetRBVarCreator MStack_CreateAVVars
    MStack_DestroyAVVars MstVO TryGivenObject DoScopeAction DoScopeActionAndRecurse ScopeWithin
    TestConcealment ScopeCeiling NextWordStopped Descriptors VM_Tokenise Name__Pass
    Name__TakeWords HolderOf IndirectlyContains VisibilityParent CoreOf CoreOfParentOfCoreOf
    LocationOf NOTE_OBJECT_ACQUISITIONS_R MoveFloatingObjects ComputeFWMatrix Quick__Index
    FlexAllocate FlexMergeInternal FlexTotalSize FlexFreeSingleBlockInternal HeapNetFreeSpace
    BlkValueWrite BlkValueCopy BlkValueFree BlkMakeMutable BlkValueLBCapacity
    TEXT_TY_RE_ParseAtPosition TEXT_TY_RE_CompileTree TEXT_TY_RE_Range TableMoveBlanksToBack
    TableLookUpEntry ExistsTableLookUpEntry";

impl Abi {
    pub(crate) fn hot_routines(&self) -> impl Iterator<Item = Symbol> {
        plugs(HOT)
    }

    /// The properties that the kits read of every object in scope, however few objects have them.
    pub(crate) fn slotted_properties(&self) -> impl Iterator<Item = (Inquiry, Symbol)> {
        let slots = [
            (ValueSlot, "component_parent component_child parse_name"),
            (AddressSlot, "name add_to_scope"),
            (CountSlot, "name"),
        ];
        slots.into_iter().flat_map(|(inquiry, names)| plugs(names).map(move |it| (inquiry, it)))
    }

    /// The class whose properties the library allows to any object at all, if there is one.
    pub(crate) fn class_of_everything(&self) -> Option<Symbol> {
        (self.property_value == PropertyValue::Description).then(|| Symbol::plug("K0_kind"))
    }
}
