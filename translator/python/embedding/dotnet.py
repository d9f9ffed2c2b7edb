"""The types, conventions and library of C# and .NET."""

from translator.facade import model
from translator.facade.model import Ref
from translator.facade.notation import Notation
from translator.python.embedding.dialect import Dialect
from translator.python.embedding.naming import pascal_case

_CORE = "System.Runtime"
_TYPES = {
    (
        model.CLASS,
        "System",
        _CORE,
    ): "Action AppDomain ArgumentOutOfRangeException Array Convert Enum"
    " Exception Func InvalidOperationException OperationCanceledException TimeoutException Type",
    (model.CLASS, "System", "System.Console"): "Console",
    (model.CLASS, "System.Collections.Generic", _CORE): "KeyNotFoundException",
    (model.CLASS, "System.Collections.Generic", "System.Collections"): "List",
    (model.CLASS, "System.Globalization", _CORE): "CultureInfo",
    (model.CLASS, "System.IO", _CORE): "TextWriter",
    (model.CLASS, "System.Reflection", _CORE): "Assembly ConstructorInfo FieldInfo MemberInfo"
    " MethodBase MethodInfo ParameterInfo TargetInvocationException",
    (model.CLASS, "System.Runtime.ExceptionServices", _CORE): "ExceptionDispatchInfo",
    (model.CLASS, "System.Threading", "System.Threading"): "AsyncLocal",
    (
        model.STRUCT,
        "System",
        _CORE,
    ): "DateOnly DateTime Decimal Nullable TimeOnly TimeSpan ValueTuple",
    (model.STRUCT, "System.Collections.Generic", _CORE): "KeyValuePair",
    (model.STRUCT, "System.Numerics", "System.Runtime.Numerics"): "BigInteger",
    (model.STRUCT, "System.Threading", _CORE): "CancellationToken",
    (model.INTERFACE, "System", _CORE): "IDisposable IFormatProvider",
    (model.INTERFACE, "System.Collections.Generic", _CORE): "ICollection IDictionary IEnumerable"
    " IEnumerator IList IReadOnlyList IReadOnlySet ISet",
}
_NAMES = {
    name: Ref(f"{namespace}.{name}", kind, (), assembly)
    for (kind, namespace, assembly), names in _TYPES.items()
    for name in names.split()
}
for _name in ("Enumerable", "Enumerator"):
    _NAMES[f"Plain{_name}"] = Ref(f"System.Collections.I{_name}", model.INTERFACE, (), _CORE)

_COUNT = {"get_Count() -> int32": "len(self)"}
_SEQUENCE = {
    **_COUNT,
    "GetEnumerator() -> cursor[T]": "Cursor(self)",
    "get_Item(index: int32) -> T": "self[checked(index, len(self))]",
}
_CHANGING = {"get_IsReadOnly() -> bool": "False", "Clear() -> None": "self.clear()"}
_COLLECTION = {
    **_CHANGING,
    "Contains(item: T) -> bool": "item in self",
    "Remove(item: T) -> bool": "remove_item(self, item)",
    "CopyTo(fill: array[T], index: int32) -> None": "fill(self, index)",
}
_FROZEN = {
    **_COUNT,
    "GetEnumerator() -> cursor[T]": "Cursor(list(self))",
    "Contains(item: T) -> bool": "item in self",
    "Overlaps(other: iterable[T]) -> bool": "not self.isdisjoint(other)",
    **{
        f"{name}(other: iterable[T]) -> bool": f"self {operator} set(other)"
        for name, operator in {
            **{"IsSubsetOf": "<=", "IsProperSubsetOf": "<", "SetEquals": "=="},
            **{"IsSupersetOf": ">=", "IsProperSupersetOf": ">"},
        }.items()
    },
}
_VIEWS = {
    "sequence": ("object", ("IReadOnlyList<T>",), _SEQUENCE),
    "list": (
        "object",
        ("IList<T>", "IReadOnlyList<T>"),
        {
            **_SEQUENCE,
            **_COLLECTION,
            "set_Item(index: int32, item: T) -> None": "replace_item(self, index, item)",
            "Add(item: T) -> None": "self.append(item)",
            "Insert(index: int32, item: T) -> None": "insert_item(self, index, item)",
            "RemoveAt(index: int32) -> None": "self.pop(checked(index, len(self)))",
            "IndexOf(item: T) -> int32": "self.index(item) if item in self else -1",
        },
    ),
    "frozenset": ("object", ("IReadOnlySet<T>",), _FROZEN),
    "set": (
        "object",
        ("ISet<T>", "IReadOnlySet<T>"),
        {
            **_FROZEN,
            **_COLLECTION,
            "Add(item: T) -> None": "self.add(item)",
            "Add(item: T) -> bool": "item not in self and self.add(item) is None",
            **{
                f"{name}With(other: iterable[T]) -> None": f"self.{method}update(list(other))"
                for name, method in {
                    **{"Union": "", "Intersect": "intersection_", "Except": "difference_"},
                    "SymmetricExcept": "symmetric_difference_",
                }.items()
            },
        },
    ),
    "dict": (
        "object",
        ("IDictionary<K,V>",),
        {
            **_COUNT,
            **_CHANGING,
            "GetEnumerator() -> cursor[entry[K, V]]": "Cursor(list(self.items()))",
            "get_Item(key: K) -> V": "value_at(self, key)",
            "set_Item(key: K, value: V) -> None": "replace_value(self, key, value)",
            "get_Keys() -> collection[K]": "list(self)",
            "get_Values() -> collection[V]": "list(self.values())",
            "ContainsKey(key: K) -> bool": "key in self",
            "Add(key: K, value: V) -> None": "add_entry(self, key, value)",
            "Remove(key: K) -> bool": "key in self and drop(self, key)",
            "Add(item: entry[K, V]) -> None": "add_entry(self, *item)",
            "Contains(item: entry[K, V]) -> bool": "item in self.items()",
            "Remove(item: entry[K, V]) -> bool": "item in self.items() and drop(self, item[0])",
            "CopyTo(fill: array[entry[K, V]], index: int32) -> None": "fill(self.items(), index)",
        },
    ),
    "iterable": ("object", ("IEnumerable<T>",), {"GetEnumerator() -> cursor[T]": "Cursor(self)"}),
    "cursor": (
        "object",
        ("IEnumerator<T>",),
        {
            "MoveNext() -> bool": "self.advance()",
            "get_Current() -> T": "self.current",
            "Reset() -> None": "self.reset()",
        },
    ),
}

DOTNET = Dialect(
    runtime_module="_embedding.dotnet",
    notation=Notation(_NAMES),
    is_package=lambda name: name[0].isupper(),
    types={
        **{"big_int": "BigInteger", "decimal": "Decimal", "date": "DateOnly"},
        **{"datetime": "DateTime", "time": "TimeOnly", "timedelta": "TimeSpan"},
        **{"list": "IList<T>", "sequence": "IReadOnlyList<T>", "collection": "ICollection<T>"},
        **{"set": "ISet<T>", "frozenset": "IReadOnlySet<T>", "array": "T[]"},
        **{"dict": "IDictionary<K,V>", "entry": "KeyValuePair<K,V>"},
        **{"iterable": "IEnumerable<T>", "cursor": "IEnumerator<T>"},
        **{"exception": "Exception", "cause": "Exception", "resource": "IDisposable"},
        **{
            "refusal": "InvalidOperationException",
            "writer": "TextWriter",
            "selection": "AsyncLocal<object>",
            "token": "CancellationToken",
        },
    },
    views=_VIEWS,
    named_operations={
        "box_int": "box long",
        "box_float": "box double",
        "box_bool": "box bool",
        "unbox_int": "static Convert.ToInt64(object)long",
        "unbox_float": "static Convert.ToDouble(object)double",
        "unbox_bool": "unbox bool",
        "new_big": "new BigInteger(bytes)",
        "big_bytes": "BigInteger.ToByteArray()bytes",
        "invariant_culture": "static CultureInfo.get_InvariantCulture()CultureInfo",
        "parse_decimal": "static Decimal.Parse(string,IFormatProvider)Decimal",
        "format_decimal": "Decimal.ToString(IFormatProvider)string",
        "new_date": "static DateOnly.FromDayNumber(int)DateOnly",
        "day_number": "DateOnly.get_DayNumber()int",
        "new_time": "new TimeOnly(long)",
        "time_ticks": "TimeOnly.get_Ticks()long",
        "new_moment": "new DateTime(DateOnly,TimeOnly)",
        "date_part": "static DateOnly.FromDateTime(DateTime)DateOnly",
        "time_part": "static TimeOnly.FromDateTime(DateTime)TimeOnly",
        "new_duration": "new TimeSpan(long)",
        "duration_ticks": "TimeSpan.get_Ticks()long",
        "bad_index": "new ArgumentOutOfRangeException(string)",
        "missing_item": "new KeyNotFoundException(string)",
        "cancellation": "new OperationCanceledException(string)",
        "timeout": "new TimeoutException(string)",
        "standard_output": "static Console.get_Out()TextWriter",
        "standard_error": "static Console.get_Error()TextWriter",
        "write_text": "~TextWriter.Write(string)void",
        "is_flushable": "is TextWriter",
        "flush": "~TextWriter.Flush()void",
        "prepend_stack": "static ExceptionDispatchInfo"
        ".SetRemoteStackTrace(Exception,string)Exception",
        "describe": "~object.ToString()string",
        "equals": "~object.Equals(object)bool",
        "hash_code": "~object.GetHashCode()int",
        "class_of": "object.GetType()Type",
        "class_name": "Type.ToString()string",
        "load_assembly": "~static Assembly.Load(string)Assembly",
        "load_file": "~static Assembly.LoadFrom(string)Assembly",
        "current_domain": "static AppDomain.get_CurrentDomain()AppDomain",
        "assemblies_of": "AppDomain.GetAssemblies()Assembly[]",
        "class_in": "Assembly.GetType(string)Type",
        "instantiate": "Type.MakeGenericType(Type[])Type",
        "superclass_of": "Type.get_BaseType()Type",
        "interfaces_of": "Type.GetInterfaces()Type[]",
        "methods_of": "Type.GetMethods()MethodInfo[]",
        "constructors_of": "Type.GetConstructors()ConstructorInfo[]",
        "fields_of": "Type.GetFields()FieldInfo[]",
        "item_class_of": "Type.GetElementType()Type",
        "is_instance": "Type.IsInstanceOfType(object)bool",
        "member_name": "MemberInfo.get_Name()string",
        "is_static": "MethodBase.get_IsStatic()bool",
        "is_open": "MethodBase.get_ContainsGenericParameters()bool",
        "parameters_of": "MethodBase.GetParameters()ParameterInfo[]",
        "parameter_class": "ParameterInfo.get_ParameterType()Type",
        "is_optional": "ParameterInfo.get_IsOptional()bool",
        "has_attribute": "ParameterInfo.IsDefined(Type,bool)bool",
        "left_out": "get_static Type.Missing()object",
        "field_class": "FieldInfo.get_FieldType()Type",
        "invoke": "~MethodBase.Invoke(object,object[])object",
        "construct": "~ConstructorInfo.Invoke(object[])object",
        "read_field": "~FieldInfo.GetValue(object)object",
        "write_field": "~FieldInfo.SetValue(object,object)void",
        "is_call_failure": "is TargetInvocationException",
        "cause_of": "Exception.get_InnerException()Exception",
        "new_array": "static Array.CreateInstance(Type,int)Array",
        "array_length": "Array.get_Length()int",
        "array_item": "Array.GetValue(int)object",
        "store_in_array": "Array.SetValue(object,int)void",
        "change_class": "static Convert.ChangeType(object,Type)object",
        "is_iterable": "is PlainEnumerable",
        "iterator_of": "~PlainEnumerable.GetEnumerator()PlainEnumerator",
        "has_next": "~PlainEnumerator.MoveNext()bool",
        "next_item": "~PlainEnumerator.get_Current()object",
        "is_disposable": "is IDisposable",
        "dispose": "~IDisposable.Dispose()void",
    },
    operations={
        "snapshot": "~new List<T>(IEnumerable<!0>)",
        "snapshot_size": "List<T>.get_Count()int",
        "snapshot_item": "List<T>.get_Item(int)!0",
        "new_list": "new List<T>()",
        "copy_to": "List<T>.CopyTo(!0[],int)void",
        "new_entry": "new KeyValuePair<K,V>(!0,!1)",
        "entry_key": "KeyValuePair<K,V>.get_Key()!0",
        "entry_value": "KeyValuePair<K,V>.get_Value()!1",
        "clear": "~ICollection<T>.Clear()void",
        "add": "~ICollection<T>.Add(!0)void",
        "set": "~IList<T>.set_Item(int,!0)void",
        "clear_dict": "~ICollection<KeyValuePair<K,V>>.Clear()void",
        "put": "~IDictionary<K,V>.set_Item(!0,!1)void",
        "iterator": "~IEnumerable<T>.GetEnumerator()IEnumerator<!0>",
        "next": "~IEnumerator<T>.get_Current()!0",
        "selected": "AsyncLocal<object>.get_Value()!0",
        "select": "AsyncLocal<object>.set_Value(!0)void",
    },
    boxes={},
    is_erased=False,
    member_name=pascal_case,
    constant_name=pascal_case,
    package_name=pascal_case,
    keywords=frozenset(),  # C# spells any name with an @
    reserved=frozenset("Equals Finalize GetHashCode GetType MemberwiseClone ToString".split()),
    reserved_in_exceptions=frozenset(
        "Data GetBaseException GetObjectData HelpLink HResult InnerException Message Source"
        " StackTrace TargetSite".split()
    ),
    special_names={
        "__len__": "Count",
        "__iter__": "GetEnumerator",
        "hash": "GetHashCode",
        "close": "Dispose",
    },
)
