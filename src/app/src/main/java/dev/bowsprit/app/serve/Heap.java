package dev.bowsprit.app.serve;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.VMOption;
import java.lang.management.ManagementFactory;
import org.slf4j.LoggerFactory;

/**
 * Keeps plain {@code java -jar} small. The JVM sizes its heap by the machine, fills all of it in time, and gives none
 * back unless asked. Options that the operator has set are left alone.
 */
final class Heap {
    private static final String IDLE_COLLECTION = "G1PeriodicGCInterval";

    private Heap() {}

    static void shrinkNowAndWhenIdle() {
        try {
            var jvm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            if (jvm != null && jvm.getVMOption(IDLE_COLLECTION).getOrigin() == VMOption.Origin.DEFAULT) {
                jvm.setVMOption(IDLE_COLLECTION, "20000");
            }
        } catch (IllegalArgumentException e) {
            LoggerFactory.getLogger(Heap.class).debug("This JVM has no {}", IDLE_COLLECTION);
        }
        System.gc();
    }
}
