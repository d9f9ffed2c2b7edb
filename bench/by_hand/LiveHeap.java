import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.jar.JarFile;

/** LiveHeap JAR ARGUMENT... runs a jar, and prints the live bytes once its own input ends. */
public final class LiveHeap {
    static void printWhenAsked() {
        try {
            System.in.readAllBytes();
        } catch (java.io.IOException error) {
            throw new java.io.UncheckedIOException(error);
        }
        System.gc();
        Runtime runtime = Runtime.getRuntime();
        System.out.println(runtime.totalMemory() - runtime.freeMemory());
        runtime.halt(0);
    }

    public static void main(String[] args) throws Exception {
        Thread probe = new Thread(LiveHeap::printWhenAsked);
        probe.setDaemon(true);
        probe.start();
        String main = new JarFile(args[0]).getManifest().getMainAttributes().getValue("Main-Class");
        ClassLoader loader = new URLClassLoader(new URL[] {new File(args[0]).toURI().toURL()});
        Object arguments = Arrays.copyOfRange(args, 1, args.length);
        loader.loadClass(main).getMethod("main", String[].class).invoke(null, arguments);
    }
}
