package dev.bowsprit.sandbox.github.model;

/** Who is behind a request. */
public sealed interface Caller {
    record Anonymous() implements Caller {}

    record Personal(User user) implements Caller {}

    /** The App itself, which can only find its installations and get their tokens. */
    record App() implements Caller {}

    /** The App, acting on the repositories of one account. */
    record Installation(User app, User account) implements Caller {}

    /** The account that a write is credited to. */
    default User actor() {
        if (this instanceof Personal personal) {
            return personal.user();
        }
        if (this instanceof Installation installation) {
            return installation.app();
        }
        throw new Denied(401, "Requires authentication");
    }

    default Role roleIn(Project project) {
        if (this instanceof Personal personal) {
            return project.access().of(personal.user());
        }
        boolean installed = this instanceof Installation installation && installation.account() == project.owner();
        return installed ? Role.WRITE : Role.NONE;
    }

    default boolean sees(Project project) {
        return !project.is(Project.Trait.PRIVATE) || roleIn(project) != Role.NONE;
    }
}
