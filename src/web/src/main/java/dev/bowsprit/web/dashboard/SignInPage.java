package dev.bowsprit.web.dashboard;

import dev.bowsprit.web.ResponseBody;
import dev.bowsprit.web.dashboard.access.AdminAuth;
import dev.bowsprit.web.dashboard.access.GitHubAuth;
import dev.bowsprit.web.dashboard.display.DashboardLinks;
import java.util.Optional;

/** Starts and ends sessions: an administrator's with the admin token, and a user's through GitHub. */
record SignInPage(AdminAuth admins, Optional<GitHubAuth> users) {

    /** @param possible whether there is an admin token */
    record Model(boolean possible, boolean withGitHub, boolean refused, String next) {}

    void addTo(PageRoutes routes) {
        routes.get("/sign-in", request -> request.html(200, form(request, false)));
        routes.post("/sign-in", this::signIn);
        routes.post("/sign-out", this::signOut);
        users.ifPresent(gitHub -> {
            routes.get(
                    "/github-login",
                    request -> request.redirect(gitHub.begin(next(request), request.call(), request.links())));
            routes.get(GitHubAuth.CALLBACK, request -> {
                var next = gitHub.finish(
                        request.field("state").orElse(""), request.field("code"), request.call(), request.links());
                return request.redirect(request.links().to(next));
            });
        });
    }

    private ResponseBody signIn(PageRequest request) {
        return admins.signIn(request.field("token").orElse(""), request.call().request(), request.links())
                ? request.redirect(request.links().to(next(request)))
                : request.html(403, form(request, true));
    }

    private ResponseBody signOut(PageRequest request) {
        admins.signOut(request.call().request(), request.links());
        users.ifPresent(gitHub -> gitHub.signOut(request.call().request(), request.links()));
        return request.redirect(request.links().to("/"));
    }

    private PageView form(PageRequest request, boolean refused) {
        var model = new Model(admins.hasToken(), users.isPresent(), refused, next(request));
        return new PageView("signIn", PageView.Section.NONE, "Sign in", Optional.empty(), model);
    }

    private static String next(PageRequest request) {
        return request.field("next").filter(DashboardLinks::isOwn).orElse("/");
    }
}
