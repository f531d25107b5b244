package dev.bowsprit.plugins.merge;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Implements a wide port with an object that has only some of its methods. A call costs far less than a mock's. */
final class Partial {
    private static final Map<Class<?>, Map<Method, Optional<Method>>> MATCHES = new ConcurrentHashMap<>();

    private Partial() {}

    /** Calls are made under the lock. One that the target lacks is an {@link AssertionError}. */
    static <T> T of(Class<T> port, Object target, Object lock) {
        var matches = MATCHES.computeIfAbsent(target.getClass(), type -> new ConcurrentHashMap<>());
        InvocationHandler handler = (proxy, method, arguments) -> {
            var match = matches.computeIfAbsent(method, wanted -> find(target.getClass(), wanted));
            if (match.isEmpty() && method.isDefault()) {
                return InvocationHandler.invokeDefault(proxy, method, arguments);
            }
            synchronized (lock) {
                try {
                    return match.orElseThrow(() -> new AssertionError("Not modelled: " + method))
                            .invoke(target, arguments);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                }
            }
        };
        return port.cast(Proxy.newProxyInstance(port.getClassLoader(), new Class<?>[] {port}, handler));
    }

    private static Optional<Method> find(Class<?> type, Method wanted) {
        try {
            return Optional.of(type.getMethod(wanted.getName(), wanted.getParameterTypes()));
        } catch (NoSuchMethodException e) {
            return Optional.empty();
        }
    }
}
