"""Topics about built-in values and control flow."""

from fuzz.grammar import Topic

CORE = Topic(
    leaves={
        "int": "0 ;; 1 ;; 2 ;; 3 ;; 7 ;; -1 ;; -5 ;; 100 ;; 255 ;; 1000003",
        "edge": """2**31 ;; 2**53 + 1 ;; 2**62 ;; 2**63 - 1 ;; 2**63 - 5 ;; -(2**63) ;; 2**63
            ;; -(2**63) + 3 ;; 2**64 - 1 ;; 2**64 ;; 2**127 ;; 2**128 - 1 ;; 2**128 ;; -(10**30)""",
        "odd": "True ;; False ;; 2.5 ;; 1.0 ;; -0.0 ;; None ;; $edge ;; $edge ;; $edge",
        "float": "0.0 ;; 0.5 ;; -1.25 ;; 3.0 ;; 0.1 ;; 1e10",
        "bool": "True ;; False",
        "error": "ValueError ;; KeyError ;; ZeroDivisionError ;; IndexError ;; StopIteration",
        "caught": "Exception ;; ArithmeticError ;; LookupError ;; (TypeError, ValueError)",
    },
    expressions={
        "int": """($int $(+¦-) $int) ;; ($int $(+¦-) $int) ;; ($int $(&¦|¦^) $int)
            ;; ($int * $(2¦-3¦31¦1000003¦6364136223846793005)) ;; ($int * ($int % 97))
            ;; ($int $(//¦%) $(2¦7¦-3¦16¦-1¦($int or 1))) ;; ($int $(<<¦>>) ($int % $(5¦70)))
            ;; ($(-¦~¦+)$int) ;; abs($int) ;; $(min¦max)($int, $int) ;; ($int $(and¦or) $int)
            ;; ($int if $bool else $int) ;; ($int + $bool) ;; ($int % 50) ** $(2¦3¦12)
            ;; ($int & $(255¦0xFFFFFFFF¦0xFFFFFFFFFFFFFFFF)) ;; ($Int := $int)""",
        "bool": """($int $(<¦<=¦==¦!=¦>¦>=) $int) ;; ($int % $(2¦3) == 0) ;; (not $bool)
            ;; ($bool $(and¦or¦&¦^) $bool) ;; ($int < $int <= $int) ;; bool($int)
            ;; isinstance($int, $(int¦bool¦float¦(float, bool))) ;; ($Int is None)
            ;; (type($int) is int) ;; ($int in (1, 2.0, 7))""",
    },
    statements="""
        $Int = $int ;; $Int $(+=¦-=¦^=) $int ;; $Int1, $Int2 = $Int2, $int ;; $Bool = $bool
        ;; $say($int) ;;
        if $bool:
            $block
        ;;
        if $bool:
            $block
        else:
            $block
        ;;
        for $(_¦$Int) in range($(3¦0¦1, 4¦4, 0, -2¦int($int % 4))):
            $body
        """,
    surprises="$Int = $odd ;; $Int += $edge ;; $Bool = $(0¦2¦None) ;; del $Int",
)

FLOATS = Topic(
    expressions={
        "float": """($float $(+¦-¦*) $float) ;; ($float $(+¦-¦*) $int) ;; ($int / $(3¦-2¦$int))
            ;; ($float $(/¦//¦%) $(2.0¦-0.75¦3¦$float)) ;; (-$float) ;; abs($float) ;; float($int)
            ;; $(min¦max)($float, $(0¦$float)) ;; ($float if $bool else $(0¦$float))""",
        "int": "$(int¦round)($float % 1000)",
        "bool": "($float $(<¦<=¦==¦!=¦>¦>=) $($float¦$int)) ;; (not $float)",
    },
    statements="$Float = $float ;; $Float $(+=¦-=¦*=) $float ;; $say($float)",
    surprises="$Float = $(-0.0¦1e308¦float('inf')¦float('nan')¦5e-324¦2¦True¦1 + 2j)",
)

OVERFLOW = Topic(
    leaves={"int": "($edge)"},
    expressions={"int": "divmod($int, $(7¦-1¦$edge))[$(0¦1)] ;; hash(int($int))"},
    statements="""$Int1 = $Int1 * $(31¦1000003¦-70001) + $int ;; $Int <<= $(7¦13)
        ;; $Int1 = (($Int1 ^ $int) * 1099511628211) $(& (2**64 - 1)¦% 2**64¦% (2**61 - 1))""",
)

STRINGS = Topic(
    leaves={"str": "'' ;; 'ab' ;; 'a,b c' ;; '12' ;; 'é\\U0001f600z'"},
    expressions={
        "str": """($str + $str)[$(:9¦-9:)] ;; $(str¦repr)($int)[:9] ;; $str[$(::-1¦1:¦::2)]
            ;; $str.$(upper()¦strip('a')¦replace('a', 'c')) ;; f'{$Int}:{$Bool!r:>5}'[-9:]
            ;; ('%s|%d' % ($str, $int))[:9] ;; '-'.join($str.split(','))""",
        "int": "len($str) ;; $str.$(find¦count)('b') ;; ord(($str + 'x')[$(0¦-1)])",
        "bool": "($str $(<¦==¦!=¦in) $str) ;; $str.startswith($str)",
    },
    statements="""$Str = $str ;; $Str += $str[:1] ;;
        for $Str in $str[:3]:
            $body
        """,
    surprises="$Str = $(None¦b'ab'¦'\\ud800b')",
)

LISTS = Topic(
    leaves={"ints": "[1, 2, 3] ;; [0] * 4 ;; list(range(5)) ;; [$int, $int]"},
    expressions={
        "ints": """[$int, $int, $int] ;; ($ints + $ints)[:6] ;; $ints[$(:¦::-1¦::2)]
            ;; [$(item¦item * 3¦item + $Int¦item > 1) for item in $Ints]
            ;; ($ints[:2] * 2) ;; sorted($ints)""",
        "int": """$ints[$(0¦-1¦1)] ;; $Ints1[$int % len($Ints1)] ;; $(len¦sum¦max¦min)($ints)
            ;; sum(item $(+¦^) $Int for item in $Ints$(¦ if item % 2)) ;; $ints.count($int)""",
        "bool": """($int in $ints) ;; ($Ints $(is¦==¦<) $ints)
            ;; $(any¦all)(item > $Int for item in $Ints)""",
    },
    statements="""
        $Ints = $ints ;; $Ints[$(0¦-1¦1)] $(=¦+=) $int ;; $Ints.$(sort¦reverse)()
        ;; $Ints1[0], $Ints1[-1] = $Ints1[-1], $Ints1[0] ;; $Ints[1:3] = $ints[:2]
        ;; $Int, *$Ints = $ints + [$int] ;;
        if len($Ints1) < 8:
            $Ints1$(.append($int)¦.insert(1, $int)¦ += ($int, 4)¦.extend($ints))
        else:
            $($Int = $Ints1.pop()¦del $Ints1[::2]¦$Ints1.pop(0))
        ;;
        for $Int in $($Ints¦reversed($Ints)¦$ints[:3]):
            $body
        ;;
        for $Int1, $Int2 in $(enumerate($Ints)¦zip($Ints, $ints)):
            $body
        """,
    surprises="""$Ints[$(0¦-1)] = $odd ;; len($Ints1) > 9 or $Ints1.append($odd) ;; $Ints.clear()
        ;; $Ints = $((4, 5, 6)¦range(3)¦[0.5, 1.5]) ;; $Ints[:] = [$odd, $odd]""",
)

FLOAT_LISTS = Topic(
    leaves={"floats": "[0.5, 1.5] ;; [0.0] * 3 ;; [0] * 3"},
    expressions={
        "floats": "[item * 0.5 for item in $Floats] ;; ($floats + [$float, $float])[-4:]",
        "float": "$floats[$(0¦-1)] ;; sum($floats) ;; ($float $(+¦*) $floats[1])",
    },
    statements="""$Floats = $floats ;; $Floats[$(0¦-1)] $(=¦+=¦*=) $float ;; $Float += $float ;;
        for $Float in $Floats:
            $body
        """,
    surprises="$Floats[$(0¦1)] = $odd ;; len($Floats1) > 9 or $Floats1.append($(1¦1j))",
)

TUPLES = Topic(
    leaves={"pair": "(1, 2) ;; ($int, $int)"},
    expressions={
        "pair": """($int, $int) ;; ($int, $int) ;; $pair[::-1] ;; divmod($int, 5)
            ;; ($pair if $bool else $pair) ;; (*$pair, $int)[1:] ;; ($pair, $pair)[$bool]""",
        "int": "$pair[$(0¦1¦-1¦$int % 2)] ;; $(len¦sum¦max)($pair)",
        "bool": "($pair $(==¦<) $pair) ;; ($int in $pair)",
    },
    statements="""$Pair = $pair ;; $Int1, $Int2 = $pair ;;
        $Pair1 = ($Int, $int)
        $Pair2 = $Pair1 if $bool else ($Int, $int)
        $block
        $say($Pair1 is $Pair2)
        ;;
        for $Int in $pair:
            $body
        ;;
        match $pair:
            case (0, $Int1) | ($Int1, 1):
                $block
            case (int(), $Int2) if $bool:
                $block
        """,
    surprises="$Pair = $([$int, 3]¦(1, 2, 3)¦($odd, $Int)¦())",
)

TABLES = Topic(
    leaves={"dict": "{} ;; {1: 10, 2: 20}", "set": "{1, 9} ;; set()"},
    expressions={
        "key": "$int % 11 ;; $int % 3 ;; $bool ;; 1.0 ;; 'k' ;; ($int % 2, 1)",
        "dict": "{$key: $int, $key: $int} ;; dict($dict) ;; {key: $Int for key in $Dict}",
        "set": "($set $(|¦&¦-¦^) {int($int) % 40, 8}) ;; {item * $Int % 19 for item in range(4)}",
        "int": """$dict.get($key, $int) ;; len($($dict¦$set)) ;; sum($($dict.values()¦$set))
            ;; $Dict.$(setdefault¦pop)($key, $int)""",
        "bool": "($key in $dict) ;; ($int in $set)",
    },
    statements="""$Dict[$key] = $int ;; $Dict = $dict ;; $Set = $set
        ;; $Dict1[1] = $Dict1.get(1, 0) + $int ;; $Set.$(add¦discard)(int($int) % 40) ;;
        for _, $Int in $($Dict.items()¦list($Dict.items())[:3]):
            $body
        """,
    surprises="$Dict[$(1¦1.0¦True¦2**64)] = $odd ;; $Dict.clear() ;; $Set.add($(1.0¦True¦2**64))",
)

ITERATORS = Topic(
    leaves={"iterator": "iter($(range(9)¦[3, 1, 4, 1, 5]¦(2, 7, 1))) ;; reversed(range(6))"},
    expressions={
        "iterator": """iter([$int, $int, $int]) ;; iter(($int, $int)) ;; iter(range(int($int % 6)))
            ;; (item + $Int for item in range(5)) ;; map(abs, ($int, -2)) ;; iter($Iterator)""",
        "int": "next($Iterator, $int) ;; next($Iterator, $int) ;; sum($iterator)",
        "bool": "($Iterator1 is $Iterator2) ;; ($int in $Iterator)",
    },
    statements="""$Iterator = $iterator ;; $Iterator1 = $Iterator2 = $iterator
        ;; $say(list(zip($Iterator, $iterator))) ;;
        for $Int in $Iterator:
            $body
        ;;
        $Iterator1 = $iterator
        for $Int1, $Int2 in $(enumerate($Iterator1)¦zip($Iterator1, $Iterator1)):
            $body
        """,
    surprises="$Iterator = iter([$odd, 1]) ;; $say(list($Iterator)) ;; KEPT.append($Iterator)",
)

LOOPS = Topic(
    statements="""
        $new1 = 0
        while $($new1 < 3¦$new1 < 4 and $bool):
            $new1 += 1
            $body
        else:
            $block
        ;;
        for $Int in $(range(2**63 - 2, 2**63 + 1)¦range(3)¦(1, 2.5, True)):
            $body
        else:
            $block
        ;;
        if $bool:
            $new1 = $int
        $block
        $Int = $new1
        """,
)

EXCEPTIONS = Topic(
    definitions="""
        class Failure($error):
            def __init__(self, a):
                super().__init__(a)
                self.code = a
        def checked(a):
            if a % $(5¦7¦11) == 3:
                raise $(Failure¦$error)(a)
            return $int
        """,
    expressions={"int": "checked($int) ;; ($int // ($int % 5)) ;; (4, 5, 6)[$int % 4]"},
    statements="""
        try:
            $block
            $Int = checked($int)
        except $(Failure¦$caught) as error:
            $say((repr(error), repr(error.__context__)))
            $block
        $(else¦finally):
            $block
        ;;
        try:
            $block
        finally:
            $block
        ;;
        try:
            $Int = $int
            $block
        except $caught:
            $($Int = $int¦raise¦raise Failure($int) from None)
        """,
    surprises="raise $(Failure¦$error)($int) ;; assert $bool, $int",
)

MANAGERS = Topic(
    definitions="""
        class Manager:
            def __init__(self, a):
                self.a = a
            def __enter__(self):
                return self.a
            def __exit__(self, kind, error, traceback):
                $say((self.a, repr(error)))
                return $(True¦False¦self.a)
        """,
    statements="""
        with Manager($int)$(¦ as $Int):
            $block
        ;;
        with Manager($int) as $Int1, Manager($int):
            $Int = 10 // ($Int1 % 3)
            $block
        """,
    surprises="Manager.__exit__ = lambda *details: True ;; Manager.__enter__ = lambda self: $odd",
)

TOPICS = (
    FLOATS,
    OVERFLOW,
    STRINGS,
    LISTS,
    LISTS,
    FLOAT_LISTS,
    TUPLES,
    TABLES,
    ITERATORS,
    LOOPS,
    EXCEPTIONS,
    MANAGERS,
)
