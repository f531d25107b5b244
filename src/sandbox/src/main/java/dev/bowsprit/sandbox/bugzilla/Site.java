package dev.bowsprit.sandbox.bugzilla;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;

/** What an administrator has set up, for the one product. At first nothing is demanded or forbidden. */
public final class Site {
    /** How a custom field is used. */
    public enum Field {
        OPTIONAL,
        MANDATORY,
        DATE,
        DATE_AND_TIME,
        /** Not on the form for a new bug. */
        FILLED_IN_LATER
    }

    final Set<String> versions = new CopyOnWriteArraySet<>(List.of("unspecified"));
    final Set<String> components = new CopyOnWriteArraySet<>(List.of("Core"));
    final Set<String> retired = new CopyOnWriteArraySet<>();
    final Map<String, Field> customFields = new ConcurrentHashMap<>();
    final Set<String> defaultGroups = new CopyOnWriteArraySet<>();
    final Set<String> defaultCc = new CopyOnWriteArraySet<>();
    final Set<String> disabledAccounts = new CopyOnWriteArraySet<>();
    final Set<String> restrictedFlags = new CopyOnWriteArraySet<>();
    final Set<String> statusesNeedingComment = new CopyOnWriteArraySet<>();
    final Set<String> unreachableStatuses = new CopyOnWriteArraySet<>();
    volatile String defaultQaContact = "";
    volatile boolean botIsInsider = true;
    volatile boolean takesBearerOnly;
    volatile boolean requiresLogin;
    volatile boolean cutsAddresses;
    private volatile ZoneId zone = ZoneOffset.UTC;

    Site() {}

    /** The server takes days and times in this zone, and gives them in UTC. */
    public Site inZone(ZoneId serverZone) {
        zone = serverZone;
        return this;
    }

    /** The moment that was written to a field, if that holds a day or a time. */
    Optional<String> timeIn(String field, String written) {
        var use = customFields.get(field);
        return Optional.of(use == Field.DATE ? written + " 00:00:00" : written)
                .filter(text -> !written.isEmpty() && (use == Field.DATE || use == Field.DATE_AND_TIME))
                .map(text -> LocalDateTime.parse(text.replace(' ', 'T'))
                        .atZone(zone)
                        .toInstant()
                        .toString());
    }

    public Site addVersion(String version) {
        versions.add(version);
        return this;
    }

    /** Old bugs keep this version or component, and a new one cannot have it. */
    public Site retire(String value) {
        retired.add(value);
        return this;
    }

    public Site addField(String name, Field use) {
        customFields.put(name, use);
        return this;
    }

    /** A new bug gets it unless the request lists its groups. */
    public Site addDefaultGroup(String group) {
        defaultGroups.add(group);
        return this;
    }

    /** Every new bug gets the first on its CC list, and the second as QA contact unless it names one. */
    public Site defaultPeople(String cc, String qaContact) {
        defaultCc.add(cc);
        defaultQaContact = qaContact;
        return this;
    }

    /** The account can no longer be asked for a flag. */
    public Site disable(String account) {
        disabledAccounts.add(account);
        return this;
    }

    /** The account with the key may ask for this flag, but neither grant nor deny it. */
    public Site restrictFlag(String name) {
        restrictedFlags.add(name);
        return this;
    }

    public Site requireCommentFor(String status) {
        statusesNeedingComment.add(status);
        return this;
    }

    public Site forbidMovesTo(String status) {
        unreachableStatuses.add(status);
        return this;
    }

    /** As on a new stock installation, which has no insider group. */
    public Site forbidPrivateComments() {
        botIsInsider = false;
        return this;
    }

    /** The public may read nothing but the version. */
    public Site requireLogin() {
        requiresLogin = true;
        return this;
    }

    /** The public sees addresses only up to the {@code @}. */
    public Site cutAddresses() {
        cutsAddresses = true;
        return this;
    }

    /** Takes no other header, and refuses any request with a key among its parameters, as Red Hat's server does. */
    public Site takeBearerOnly() {
        takesBearerOnly = true;
        return this;
    }
}
