//! The instructions of Glulx 3.1.3.

macro_rules! opcodes {
    ($($name:ident $number:literal $operands:literal,)*) => {
        /// An instruction, by its name in the specification.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Opcode {
            $($name = $number,)*
        }

        impl Opcode {
            /// The instruction with this name, in either case.
            pub(crate) fn named(name: &str) -> Option<Self> {
                let all = [$((stringify!($name), Self::$name),)*];
                all.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, it)| *it)
            }

            pub(crate) fn numbered(number: u32) -> Option<Self> {
                match number {
                    $($number => Some(Self::$name),)*
                    _ => None,
                }
            }

            /// A letter for each operand: Load, Store or Branch.
            pub(crate) fn operands(self) -> &'static str {
                match self {
                    $(Self::$name => $operands,)*
                }
            }
        }
    };
}

opcodes! {
    Nop 0x00 "", Add 0x10 "LLS", Sub 0x11 "LLS", Mul 0x12 "LLS", Div 0x13 "LLS", Mod 0x14 "LLS",
    Neg 0x15 "LS", Bitand 0x18 "LLS", Bitor 0x19 "LLS", Bitxor 0x1A "LLS", Bitnot 0x1B "LS",
    Shiftl 0x1C "LLS", Sshiftr 0x1D "LLS", Ushiftr 0x1E "LLS",

    Jump 0x20 "B", Jz 0x22 "LB", Jnz 0x23 "LB", Jeq 0x24 "LLB", Jne 0x25 "LLB", Jlt 0x26 "LLB",
    Jge 0x27 "LLB", Jgt 0x28 "LLB", Jle 0x29 "LLB", Jltu 0x2A "LLB", Jgeu 0x2B "LLB",
    Jgtu 0x2C "LLB", Jleu 0x2D "LLB", Jumpabs 0x104 "L",

    Call 0x30 "LLS", Return 0x31 "L", Catch 0x32 "SB", Throw 0x33 "LL", Tailcall 0x34 "LL",
    Callf 0x160 "LS", Callfi 0x161 "LLS", Callfii 0x162 "LLLS", Callfiii 0x163 "LLLLS",

    Copy 0x40 "LS", Copys 0x41 "LS", Copyb 0x42 "LS", Sexs 0x44 "LS", Sexb 0x45 "LS",
    Aload 0x48 "LLS", Aloads 0x49 "LLS", Aloadb 0x4A "LLS", Aloadbit 0x4B "LLS",
    Astore 0x4C "LLL", Astores 0x4D "LLL", Astoreb 0x4E "LLL", Astorebit 0x4F "LLL",
    Stkcount 0x50 "S", Stkpeek 0x51 "LS", Stkswap 0x52 "", Stkroll 0x53 "LL", Stkcopy 0x54 "L",

    Streamchar 0x70 "L", Streamnum 0x71 "L", Streamstr 0x72 "L", Streamunichar 0x73 "L",
    Glk 0x130 "LLS", Getstringtbl 0x140 "S", Setstringtbl 0x141 "L", Getiosys 0x148 "SS",
    Setiosys 0x149 "LL",

    Gestalt 0x100 "LLS", Debugtrap 0x101 "L", Getmemsize 0x102 "S", Setmemsize 0x103 "LS",
    Random 0x110 "LS", Setrandom 0x111 "L", Quit 0x120 "", Verify 0x121 "S", Restart 0x122 "",
    Save 0x123 "LS", Restore 0x124 "LS", Saveundo 0x125 "S", Restoreundo 0x126 "S",
    Protect 0x127 "LL", Hasundo 0x128 "S", Discardundo 0x129 "",

    Linearsearch 0x150 "LLLLLLLS", Binarysearch 0x151 "LLLLLLLS", Linkedsearch 0x152 "LLLLLLS",
    Mzero 0x170 "LL", Mcopy 0x171 "LLL", Malloc 0x178 "LS", Mfree 0x179 "L",
    Accelfunc 0x180 "LL", Accelparam 0x181 "LL",

    Numtof 0x190 "LS", Ftonumz 0x191 "LS", Ftonumn 0x192 "LS", Ceil 0x198 "LS", Floor 0x199 "LS",
    Fadd 0x1A0 "LLS", Fsub 0x1A1 "LLS", Fmul 0x1A2 "LLS", Fdiv 0x1A3 "LLS", Fmod 0x1A4 "LLSS",
    Sqrt 0x1A8 "LS", Exp 0x1A9 "LS", Log 0x1AA "LS", Pow 0x1AB "LLS", Sin 0x1B0 "LS", Cos 0x1B1 "LS",
    Tan 0x1B2 "LS", Asin 0x1B3 "LS", Acos 0x1B4 "LS", Atan 0x1B5 "LS", Atan2 0x1B6 "LLS",
    Jfeq 0x1C0 "LLLB", Jfne 0x1C1 "LLLB", Jflt 0x1C2 "LLB", Jfle 0x1C3 "LLB", Jfgt 0x1C4 "LLB",
    Jfge 0x1C5 "LLB", Jisnan 0x1C8 "LB", Jisinf 0x1C9 "LB",

    Numtod 0x200 "LSS", Dtonumz 0x201 "LLS", Dtonumn 0x202 "LLS", Ftod 0x203 "LSS", Dtof 0x204 "LLS",
    Dceil 0x208 "LLSS", Dfloor 0x209 "LLSS", Dadd 0x210 "LLLLSS", Dsub 0x211 "LLLLSS",
    Dmul 0x212 "LLLLSS", Ddiv 0x213 "LLLLSS", Dmodr 0x214 "LLLLSS", Dmodq 0x215 "LLLLSS",
    Dsqrt 0x218 "LLSS", Dexp 0x219 "LLSS", Dlog 0x21A "LLSS", Dpow 0x21B "LLLLSS", Dsin 0x220 "LLSS",
    Dcos 0x221 "LLSS", Dtan 0x222 "LLSS", Dasin 0x223 "LLSS", Dacos 0x224 "LLSS", Datan 0x225 "LLSS",
    Datan2 0x226 "LLLLSS", Jdeq 0x230 "LLLLLLB", Jdne 0x231 "LLLLLLB", Jdlt 0x232 "LLLLB",
    Jdle 0x233 "LLLLB", Jdgt 0x234 "LLLLB", Jdge 0x235 "LLLLB", Jdisnan 0x238 "LLB", Jdisinf 0x239 "LLB",
}

impl Opcode {
    /// Appends its number and room for its addressing modes, and gives where that room starts.
    pub(crate) fn write(self, bytes: &mut Vec<u8>) -> usize {
        match u8::try_from(self as u16) {
            Ok(number @ ..0x80) => bytes.push(number),
            _ => bytes.extend((self as u16 | 0x8000).to_be_bytes()),
        }
        let modes = bytes.len();
        bytes.resize(modes + self.operands().len().div_ceil(2), 0);
        modes
    }

    /// Whether it works on real numbers that take two words.
    pub(crate) fn is_double(self) -> bool {
        self as u16 >= Self::Numtod as u16
    }

    /// Whether the next instruction can be reached from this one.
    pub(crate) fn falls_through(self) -> bool {
        !matches!(self, Self::Jump | Self::Return | Self::Tailcall | Self::Quit)
    }
}
