package dev.bowsprit.web;

import dev.bowsprit.core.Inbox;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The paths that one port answers. */
final class Routes {
    private static final Logger LOG = LoggerFactory.getLogger(Routes.class);

    private final Router router;

    Routes(Vertx vertx) {
        router = Router.router(vertx)
                .errorHandler(400, call -> Answer.BAD_REQUEST.sendTo(call.response()))
                .errorHandler(404, call -> Answer.NOT_FOUND.sendTo(call.response()))
                .errorHandler(500, Routes::failed);
    }

    /** Prow's old health check is an empty 200 on {@code /}. A webhook sent to a wrong path never gets a 200. */
    void webhook(String path, WebhookEndpoint endpoint) {
        page("/", call -> call.response().end());
        router.route().handler(call -> {
            if (withoutFinalSlash(call.normalizedPath()).equals(withoutFinalSlash(path))) {
                endpoint.handle(call.request());
            } else {
                call.next();
            }
        });
    }

    void probes(Inbox inbox) {
        page("/healthz", call -> Answer.OK.sendTo(call.response()));
        page("/healthz/ready", call -> (inbox.isReady() ? Answer.OK : Answer.NOT_READY).sendTo(call.response()));
    }

    /** A gauge may ask the database, so scrapes run off the event loop. */
    void metrics(PrometheusMeterRegistry registry) {
        page(
                "/metrics",
                call -> call.vertx()
                        .executeBlocking(registry::scrape)
                        .onFailure(call::fail)
                        .onSuccess(text -> call.response()
                                .putHeader(HttpHeaders.CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")
                                .end(text)));
    }

    Router router() {
        return router;
    }

    private void page(String path, Handler<RoutingContext> handler) {
        router.route(path).method(HttpMethod.GET).method(HttpMethod.HEAD).handler(handler);
    }

    private static String withoutFinalSlash(String path) {
        return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    private static void failed(RoutingContext call) {
        LOG.error("Could not answer a request", call.failure());
        Answer.FAILED.sendTo(call.response());
    }
}
