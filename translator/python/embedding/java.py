"""Java's types, conventions and library."""

from translator.facade import model
from translator.facade.model import Ref
from translator.facade.notation import Notation
from translator.python.embedding.dialect import Dialect
from translator.python.embedding.naming import camel_case

_CLASSES = {
    "java.lang": "Boolean Byte Character Class Double Enum Float IndexOutOfBoundsException"
    " IllegalStateException"
    " Integer Long Number RuntimeException Short StackTraceElement System ThreadLocal Throwable",
    "java.lang.reflect": "AccessibleObject Array Constructor Executable Field"
    " InvocationTargetException Method",
    "java.io": "PrintStream",
    "java.math": "BigDecimal BigInteger",
    "java.time": "Duration LocalDate LocalDateTime LocalTime",
    "java.util": "AbstractList AbstractMap AbstractSet ArrayList LinkedHashMap"
    " NoSuchElementException",
    "java.util.concurrent": "CancellationException",
}
_INTERFACES = {
    "java.lang": "Appendable AutoCloseable CharSequence Iterable Runnable",
    "java.lang.reflect": "Member",
    "java.io": "Flushable",
    "java.util": "Collection Iterator List Map RandomAccess Set",
    "java.util.function": "BiConsumer BiFunction BiPredicate Consumer DoubleBinaryOperator"
    " DoubleUnaryOperator Function LongBinaryOperator LongUnaryOperator Predicate Supplier"
    " ToDoubleFunction ToLongFunction",
    "java.util.stream": "DoubleStream LongStream Stream",
}
_NAMES = {
    name: Ref(f"{package}.{name}", kind)
    for kind, packages in ((model.CLASS, _CLASSES), (model.INTERFACE, _INTERFACES))
    for package, names in packages.items()
    for name in names.split()
}
_NAMES["char"] = model.CHAR
_NAMES["Entry"] = Ref("java.util.Map$Entry", model.INTERFACE)
_NAMES["FixedEntry"] = Ref("java.util.AbstractMap$SimpleImmutableEntry")

# By the shapes of the arguments and of the result, where "_" is any.
CALLABLES = {
    "int int": "LongUnaryOperator.applyAsLong(long)long",
    "int int int": "LongBinaryOperator.applyAsLong(long,long)long",
    "float float": "DoubleUnaryOperator.applyAsDouble(double)double",
    "float float float": "DoubleBinaryOperator.applyAsDouble(double,double)double",
    "None": "Runnable.run()void",
    "_ None": "Consumer<T0>.accept(!0)void",
    "_ _ None": "BiConsumer<T0,T1>.accept(!0,!1)void",
    "_ bool": "Predicate<T0>.test(!0)bool",
    "_ _ bool": "BiPredicate<T0,T1>.test(!0,!1)bool",
    "_": "Supplier<T0>.get()!0",
    "_ _": "Function<T0,T1>.apply(!0)!1",
    "_ _ _": "BiFunction<T0,T1,T2>.apply(!0,!1)!2",
}
_SIZE, _CLEAR = {"size() -> int32": "len(self)"}, {"clear() -> None": "self.clear()"}
_SEQUENCE = {**_SIZE, "get(index: int32) -> T": "self[checked(index, len(self))]"}
_FROZEN = {**_SIZE, "contains(item: T) -> bool": "item in self"}
_VIEWS = {
    "sequence": ("AbstractList<T>", ("RandomAccess",), _SEQUENCE),
    "list": (
        "AbstractList<T>",
        ("RandomAccess",),
        {
            **_SEQUENCE,
            **_CLEAR,
            "set(index: int32, item: T) -> T": "replace_item(self, index, item)",
            "add(item: T) -> bool": "self.append(item) is None",
            "add(index: int32, item: T) -> None": "insert_item(self, index, item)",
            "remove(index: int32) -> T": "self.pop(checked(index, len(self)))",
        },
    ),
    "frozenset": ("AbstractSet<T>", (), {**_FROZEN, "iterator() -> cursor[T]": "Cursor(self)"}),
    "set": (
        "AbstractSet<T>",
        (),
        {
            **_FROZEN,
            **_CLEAR,
            "iterator() -> cursor[T]": "Cursor(list(self), self.discard)",
            "add(item: T) -> bool": "item not in self and self.add(item) is None",
            "remove(item: T) -> bool": "remove_item(self, item)",
        },
    ),
    "dict": (
        "AbstractMap<K,V>",
        (),
        {
            **_SIZE,
            **_CLEAR,
            "containsKey(key: K) -> bool": "key in self",
            "get(key: K) -> optional[V]": "self.get(key)",
            "put(key: K, value: V) -> optional[V]": "replace_value(self, key, value)",
            "remove(key: K) -> optional[V]": "self.pop(key, None)",
            "entrySet() -> entries[K, V]": "self",
        },
    ),
    "entries": (
        "AbstractSet<Entry<K,V>>",
        (),
        {
            **_SIZE,
            "iterator() -> cursor[entry[K, V]]": "Cursor(list(self.items()), key_remover(self))",
        },
    ),
    "iterable": ("object", ("Iterable<T>",), {"iterator() -> cursor[T]": "Cursor(self)"}),
    "cursor": (
        "object",
        ("Iterator<T>",),
        {
            "hasNext() -> bool": "self.has_next()",
            "next() -> T": "self.next()",
            "remove() -> None": "self.remove()",
        },
    ),
}
_KEYWORDS = """
    _ abstract assert boolean break byte case catch char class const continue default do double else
    enum extends false final finally float for goto if implements import instanceof int interface
    long native new null package private protected public return short static strictfp super switch
    synchronized this throw throws transient true try void volatile while"""
_DOMAINS = ("java", "javax", "com", "org", "net", "edu", "gov", "mil")

JAVA = Dialect(
    runtime_module="_embedding.java",
    notation=Notation(_NAMES),
    is_package=_DOMAINS.__contains__,
    types={
        **{"big_int": "BigInteger", "decimal": "BigDecimal", "date": "LocalDate"},
        **{"datetime": "LocalDateTime", "time": "LocalTime", "timedelta": "Duration"},
        **{"list": "List<T>", "sequence": "List<T>", "set": "Set<T>", "frozenset": "Set<T>"},
        **{"dict": "Map<K,V>", "entries": "Set<Entry<K,V>>", "entry": "Entry<K,V>"},
        **{"iterable": "Iterable<T>", "cursor": "Iterator<T>"},
        **{"exception": "RuntimeException", "cause": "Throwable", "resource": "AutoCloseable"},
        **{
            "refusal": "IllegalStateException",
            "writer": "Appendable",
            "selection": "ThreadLocal<object>",
        },
    },
    views=_VIEWS,
    named_operations={
        "box_int": "static Long.valueOf(long)Long",
        "box_float": "static Double.valueOf(double)Double",
        "box_bool": "static Boolean.valueOf(bool)Boolean",
        "unbox_int": "Number.longValue()long",
        "unbox_float": "Number.doubleValue()double",
        "unbox_bool": "Boolean.booleanValue()bool",
        "new_big": "new BigInteger(bytes)",
        "big_bytes": "BigInteger.toByteArray()bytes",
        "new_decimal": "new BigDecimal(string)",
        "new_date": "static LocalDate.ofEpochDay(long)LocalDate",
        "day_number": "LocalDate.toEpochDay()long",
        "new_time": "static LocalTime.ofNanoOfDay(long)LocalTime",
        "time_ticks": "LocalTime.toNanoOfDay()long",
        "new_moment": "static LocalDateTime.of(LocalDate,LocalTime)LocalDateTime",
        "date_part": "LocalDateTime.toLocalDate()LocalDate",
        "time_part": "LocalDateTime.toLocalTime()LocalTime",
        "new_duration": "static Duration.ofNanos(long)Duration",
        "duration_ticks": "Duration.toNanos()long",
        "bad_index": "new IndexOutOfBoundsException(string)",
        "missing_item": "new NoSuchElementException(string)",
        "cancellation": "new CancellationException(string)",
        "timeout": "new CancellationException(string)",
        "standard_output": "get_static System.out()PrintStream",
        "standard_error": "get_static System.err()PrintStream",
        "write_text": "~Appendable.append(CharSequence)Appendable",
        "is_flushable": "is Flushable",
        "flush": "~Flushable.flush()void",
        "stack_of": "Throwable.getStackTrace()StackTraceElement[]",
        "replace_stack": "Throwable.setStackTrace(StackTraceElement[])void",
        "new_frame": "new StackTraceElement(string,string,string,int)",
        "frame_class": "StackTraceElement.getClassName()string",
        "copy_items": "static System.arraycopy(object,int,object,int,int)void",
        "describe": "~object.toString()string",
        "equals": "~object.equals(object)bool",
        "hash_code": "~object.hashCode()int",
        "class_of": "object.getClass()Class",
        "class_name": "Class.getName()string",
        "class_named": "~static Class.forName(string)Class",
        "superclass_of": "Class.getSuperclass()Class",
        "interfaces_of": "Class.getInterfaces()Class[]",
        "methods_of": "Class.getMethods()Method[]",
        "constructors_of": "Class.getConstructors()Constructor[]",
        "fields_of": "Class.getFields()Field[]",
        "item_class_of": "Class.getComponentType()Class",
        "is_instance": "Class.isInstance(object)bool",
        "member_name": "Member.getName()string",
        "modifiers_of": "Member.getModifiers()int",
        "is_accessible": "AccessibleObject.trySetAccessible()bool",
        "parameters_of": "Executable.getParameterTypes()Class[]",
        "takes_any_number": "Executable.isVarArgs()bool",
        "new_list": "new ArrayList()",
        "new_map": "new LinkedHashMap()",
        "add_item": "ArrayList.add(object)bool",
        "put_entry": "~Map.put(object,object)object",
        "field_class": "Field.getType()Class",
        "invoke": "~Method.invoke(object,object[])object",
        "construct": "~Constructor.newInstance(object[])object",
        "read_field": "~Field.get(object)object",
        "write_field": "~Field.set(object,object)void",
        "is_call_failure": "is InvocationTargetException",
        "cause_of": "Throwable.getCause()Throwable",
        "new_array": "static Array.newInstance(Class,int)object",
        "array_length": "static Array.getLength(object)int",
        "array_item": "static Array.get(object,int)object",
        "set_array_item": "static Array.set(object,int,object)void",
        "box_int32": "static Integer.valueOf(int)Integer",
        "box_char": "static Character.valueOf(char)Character",
        "parse_short": "static Short.valueOf(string)Short",
        "parse_byte": "static Byte.valueOf(string)Byte",
        "parse_single": "static Float.valueOf(string)Float",
        "is_iterable": "is Iterable",
        "iterator_of": "~Iterable.iterator()Iterator",
        "has_next": "~Iterator.hasNext()bool",
        "next_item": "~Iterator.next()object",
    },
    operations={
        "snapshot": "~new ArrayList<T>(Collection)",
        "snapshot_size": "ArrayList<T>.size()int",
        "snapshot_item": "ArrayList<T>.get(int)!0",
        "entries": "~Map<K,V>.entrySet()Set",
        "new_entry": "new FixedEntry<K,V>(!0,!1)",
        "entry_key": "~Entry<K,V>.getKey()!0",
        "entry_value": "~Entry<K,V>.getValue()!1",
        "clear": "~Collection<T>.clear()void",
        "add": "~Collection<T>.add(!0)bool",
        "set": "~List<T>.set(int,!0)!0",
        "clear_dict": "~Map<K,V>.clear()void",
        "put": "~Map<K,V>.put(!0,!1)!1",
        "iterator": "~Iterable<T>.iterator()Iterator",
        "next": "~Iterator<T>.next()!0",
        "selected": "ThreadLocal<object>.get()!0",
        "select": "ThreadLocal<object>.set(!0)void",
    },
    boxes={
        model.LONG: ("Long", "static Long.valueOf(long)Long", "Long.longValue()long"),
        model.DOUBLE: (
            "Double",
            "static Double.valueOf(double)Double",
            "Double.doubleValue()double",
        ),
        model.BOOL: (
            "Boolean",
            "static Boolean.valueOf(bool)Boolean",
            "Boolean.booleanValue()bool",
        ),
    },
    is_erased=True,
    member_name=camel_case,
    constant_name=str,
    package_name=str,
    keywords=frozenset(_KEYWORDS.split()),
    reserved=frozenset(
        "clone equals finalize getClass hashCode notify notifyAll toString wait".split()
    ),
    reserved_in_exceptions=frozenset(
        "addSuppressed fillInStackTrace getCause getLocalizedMessage getMessage getStackTrace"
        " getSuppressed initCause printStackTrace setStackTrace".split()
    ),
    special_names={"__len__": "size", "__iter__": "iterator", "hash": "hashCode", "close": "close"},
)
