"""The jar's main class, which loads the others straight from the jar.

Loading classes is most of start-up, and the VM's own loader works out a URL, a package and
permissions for each one.
"""

from translator.backends.jvm.classes import STATIC, ClassFile
from translator.backends.jvm.support import LAUNCHER
from translator.flow.types import BOOL, STR, VOID, array_of
from translator.optimizer.stack_code import OBJECT

LOADER = "twinpath/Loader"
_BASE, _CLASS = "java/lang/ClassLoader", "java/lang/Class"
_ZIP, _ENTRY = "java/util/zip/ZipFile", "java/util/zip/ZipEntry"
_JAR = f"{LOADER}.jar:L{_ZIP};"
_MAIN = LAUNCHER.replace("/", ".")
_ENTRY_OF = f"invokestatic {LOADER}.entry(LString;)LObject;"

_FIND = f"""
    getstatic {_JAR} $0 int 46 int 47 invokevirtual java/lang/String.replace(CC)LString;
    text .class invokevirtual java/lang/String.concat(LString;)LString;
    invokevirtual {_ZIP}.getEntry(LString;)L{_ENTRY}; return"""
_READ = f"""
    getstatic {_JAR} $0 checkcast {_ENTRY}
    invokevirtual {_ZIP}.getInputStream(L{_ENTRY};)Ljava/io/InputStream; dup
    $0 checkcast {_ENTRY} invokevirtual {_ENTRY}.getSize()J l2i
    invokevirtual java/io/InputStream.readNBytes(I)[B
    swap invokevirtual java/io/InputStream.close()V return"""
_DEFINE = f"""
    $0 $1 $1 {_ENTRY_OF} invokestatic {LOADER}.read(LObject;)LObject; checkcast [B
    dup arraylength iconst_0 swap
    invokevirtual {_BASE}.defineClass(LString;[BII)L{_CLASS}; areturn"""
_LOAD = f"""
    $1 {_ENTRY_OF} ifnull outside {_DEFINE}
    outside: $0 invokevirtual {_BASE}.getParent()L{_BASE}; $1
    invokevirtual {_BASE}.loadClass(LString;)L{_CLASS}; areturn"""
# Whether the class path is this jar alone, as it is with `java -jar`.
_OPEN = f"""
    new {_ZIP} dup text java.class.path invokestatic java/lang/System.getProperty(LString;)LString;
    invokespecial {_ZIP}.<init>(LString;)V putstatic {_JAR}
    text {_MAIN} {_ENTRY_OF} ifnull no iconst_1 return no: iconst_0 return
    catch java/io/IOException pop iconst_0 return"""
_START = f"""
    invokestatic {LOADER}.open()Z ifne own $0 invokestatic {LAUNCHER}.main([LString;)V return
    own: new {LOADER} dup invokespecial {LOADER}.<init>()V text {_MAIN}
    invokevirtual {_BASE}.loadClass(LString;)L{_CLASS}; text main iconst_1 anewarray {_CLASS}
    dup iconst_0 $0 invokevirtual java/lang/Object.getClass()L{_CLASS}; aastore
    invokevirtual {_CLASS}.getMethod(LString;[L{_CLASS};)Ljava/lang/reflect/Method;
    aconst_null iconst_1 anewarray java/lang/Object dup iconst_0 $0 aastore
    invokevirtual java/lang/reflect/Method.invoke(LObject;[LObject;)LObject; pop return"""


def loader_file() -> ClassFile:
    file = ClassFile(LOADER, base=_BASE)
    file.add_field("jar", f"L{_ZIP};", STATIC)
    file.add_routine("entry", (STR,), OBJECT, _FIND)
    file.add_routine("read", (OBJECT,), OBJECT, _READ)
    file.add_routine("open", (), BOOL, _OPEN)
    file.add_routine("main", (array_of(STR),), VOID, _START)
    load = file.encoder.routine(_LOAD, (STR,), OBJECT, LOADER)
    file.add_method("loadClass", f"(Ljava/lang/String;)L{_CLASS};", 0, load)
    return file
