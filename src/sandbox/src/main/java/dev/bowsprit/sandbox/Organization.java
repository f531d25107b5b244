package dev.bowsprit.sandbox;

/** An organization. Changing it does not start Bowsprit; one that runs gets GitHub's webhooks. */
public final class Organization {
    Organization() {}

    /** A member may read each of its repositories, and so counts as a collaborator. */
    public void addMember(Person person) {
        throw new UnsupportedOperationException();
    }

    /** Also takes them out of its teams. */
    public void removeMember(Person person) {
        throw new UnsupportedOperationException();
    }

    /** Makes the team if need be, with a slug derived from the name. The people join the organization too. */
    public void addToTeam(String team, Person... people) {
        throw new UnsupportedOperationException();
    }

    public void removeFromTeam(String team, Person person) {
        throw new UnsupportedOperationException();
    }
}
