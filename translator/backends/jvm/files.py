"""The members behind `restricted.files`: the table of open files, and conversions for NIO."""

from translator.backends.jvm.classes import STATIC, ClassFile
from translator.flow.types import BUILDER, INT32, STR, VOID
from translator.optimizer.stack_code import OBJECT
from translator.restricted.files import JVM_HOLDER, SEPARATOR

_HELP = f"invokestatic {JVM_HOLDER}"
_LIST, _SET = "java/util/ArrayList", "java/util/HashSet"
_TABLE = f"{JVM_HOLDER}.table:L{_LIST};"
# Engines that run in parallel share these members.
_LOCAL, _SYNCHRONIZED = "java/lang/ThreadLocal", STATIC | 0x20
_FAILURE = f"{JVM_HOLDER}.failure:L{_LOCAL};"
_PATH, _ATTRIBUTE = "Ljava/nio/file/Path;", "java/nio/file/attribute/FileAttribute"
_PERMISSION = "java/nio/file/attribute/PosixFilePermission"
_TIME, _UNIT = "java/nio/file/attribute/FileTime", "java/util/concurrent/TimeUnit"
_TO_STRING = "invokevirtual java/lang/Object.toString()LString;"
_APPEND = "invokevirtual java/lang/StringBuilder.append({})LStringBuilder;".format
_REPLACE = "invokevirtual java/lang/String.replace(LCharSequence;LCharSequence;)LString;"

_START = f"new {_LIST} dup invokespecial {_LIST}.<init>()V putstatic {_TABLE}"
_START += f" new {_LOCAL} dup invokespecial {_LOCAL}.<init>()V putstatic {_FAILURE} return"
_FAIL = f"getstatic {_FAILURE} $0 invokevirtual {_LOCAL}.set(LObject;)V return"
_FAILED = f"getstatic {_FAILURE} invokevirtual {_LOCAL}.get()LObject; return"
_OPENED = f"getstatic {_TABLE} $0 invokevirtual {_LIST}.get(I)LObject; return"
_SET_ITEM = f"invokevirtual {_LIST}.set(ILObject;)LObject;"
_FREE_SLOT = f"getstatic {_TABLE} aconst_null invokevirtual {_LIST}.indexOf(LObject;)I"
_KEEP = f"""
    {_FREE_SLOT} ifge reuse
    getstatic {_TABLE} aconst_null invokevirtual {_LIST}.add(LObject;)Z pop
    reuse: {_FREE_SLOT} dup getstatic {_TABLE} swap $0 {_SET_ITEM} pop return"""
# In the C locale Java refuses names beyond ASCII, except for the escaped bytes of a URI.
_AS_PATH = f"""
    new java/io/File dup $0 invokespecial java/io/File.<init>(LString;)V
    invokevirtual java/io/File.toPath(){_PATH} return
    catch java/nio/file/InvalidPathException pop
    text file:// $0 text UTF-8 invokestatic java/net/URLEncoder.encode(LString;LString;)LString;
    text + text %20 {_REPLACE} text %2F text / {_REPLACE}
    invokevirtual java/lang/String.concat(LString;)LString;
    invokestatic java/net/URI.create(LString;)Ljava/net/URI;
    invokestatic java/nio/file/Paths.get(Ljava/net/URI;){_PATH} return"""
_SPELLING = f"""
    $0 {_TO_STRING} int 0xFFFD invokevirtual java/lang/String.indexOf(I)I ifge escaped
    $0 {_TO_STRING} return
    escaped: $0 invokeinterface java/nio/file/Path.toUri()Ljava/net/URI;
    invokevirtual java/net/URI.getPath()LString; return"""
_LISTING = f"""
    again: $0 invokeinterface java/util/Iterator.hasNext()Z ifeq done
    $1 $0 invokeinterface java/util/Iterator.next()LObject; {_HELP}.spelling(LObject;)LString;
    {_APPEND("LString;")} text {SEPARATOR} {_APPEND("LString;")} pop goto again
    done: $1 {_TO_STRING} return"""
# The set of those items of an array whose bits are set.
_CHOSEN = f"""
    $1 ifne some new {_SET} dup invokespecial {_SET}.<init>()V return
    some: $0 $1 $1 iconst_1 isub iand {_HELP}.chosen(LObject;I)LObject; checkcast {_SET} dup
    $0 checkcast [Ljava/lang/Object; $1 invokestatic java/lang/Integer.numberOfTrailingZeros(I)I
    aaload invokevirtual {_SET}.add(LObject;)Z pop return"""
_ATTRIBUTES = f"""
    $0 ifge given iconst_0 anewarray {_ATTRIBUTE} return
    given: iconst_1 anewarray {_ATTRIBUTE} dup iconst_0
    invokestatic {_PERMISSION}.values()[L{_PERMISSION};
    $0 invokestatic java/lang/Integer.reverse(I)I int 23 iushr {_HELP}.chosen(LObject;I)LObject;
    invokestatic {_PERMISSION}s.asFileAttribute(Ljava/util/Set;)L{_ATTRIBUTE}; aastore return"""


def _status() -> str:
    source = "new java/lang/StringBuilder dup invokespecial java/lang/StringBuilder.<init>()V"
    times = ["lastAccessTime", "lastModifiedTime", "ctime"]
    for name in ["mode", "ino", "dev", "nlink", "uid", "gid", "size", *times]:
        source += f" $0 text {name} invokeinterface java/util/Map.get(LObject;)LObject; "
        if name in times:
            source += f"checkcast {_TIME} getstatic {_UNIT}.NANOSECONDS:L{_UNIT};"
            source += f" invokevirtual {_TIME}.to(L{_UNIT};)J "
        source += f"{_APPEND('J' if name in times else 'LObject;')} text _ {_APPEND('LString;')}"
    return f"{source} {_TO_STRING} return"


def add_members(file: ClassFile) -> None:
    file.add_field("failure", f"L{_LOCAL};", STATIC)
    file.add_field("table", f"L{_LIST};", STATIC)
    file.add_routine("<clinit>", (), VOID, _START)
    file.add_routine("keep", (OBJECT,), INT32, _KEEP, _SYNCHRONIZED)
    file.add_routine("fail", (OBJECT,), VOID, _FAIL)
    file.add_routine("failed", (), OBJECT, _FAILED)
    file.add_routine("opened", (INT32,), OBJECT, _OPENED, _SYNCHRONIZED)
    release = f"getstatic {_TABLE} $0 aconst_null {_SET_ITEM} return"
    file.add_routine("release", (INT32,), OBJECT, release, _SYNCHRONIZED)
    file.add_routine("path", (STR,), OBJECT, _AS_PATH)
    file.add_routine("spelling", (OBJECT,), STR, _SPELLING)
    file.add_routine("listing", (OBJECT, BUILDER), STR, _LISTING)
    file.add_routine("chosen", (OBJECT, INT32), OBJECT, _CHOSEN)
    file.add_routine("attributes", (INT32,), OBJECT, _ATTRIBUTES)
    file.add_routine("status", (OBJECT,), STR, _status())
