package dev.bowsprit.core.config;

import dev.bowsprit.api.config.Key;
import dev.bowsprit.api.config.Regex;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.config.SkipInvalid;
import dev.bowsprit.api.github.Login;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The settings that the engine reads itself. They are loaded whichever plugins are installed. */
public final class CoreSettings {
    /** The accounts of the bots that Bowsprit replaces. What they wrote counts as its own. */
    public static final Setting<List<Login>> PREVIOUS_LOGINS =
            Setting.globalList("bowsprit.previous_logins", Login.class);

    public static final Setting<Trust> TRUST = Setting.entryByRepos("triggers", Trust.class);

    public static final Setting<OwnersOptions> OWNERS = Setting.global("owners", OwnersOptions.class);

    public static final Setting<Denylist> OWNERS_DENYLIST =
            Setting.global("owners_dir_denylist", Denylist.class).inProwConfig();

    /** Organizations and repositories that the dashboard treats as private. */
    public static final Setting<List<String>> HIDDEN_REPOS =
            Setting.globalList("deck.hidden_repos", String.class).inProwConfig();

    public static final List<Setting<?>> ALL = List.of(PREVIOUS_LOGINS, TRUST, OWNERS, OWNERS_DENYLIST, HIDDEN_REPOS);

    private CoreSettings() {}

    /**
     * Who is trusted besides the members of the repository's organization.
     *
     * @param trustedApps names of Apps, without {@code [bot]}
     */
    public record Trust(
            boolean onlyOrgMembers,
            List<String> trustedApps,
            Optional<String> trustedOrg,
            Optional<String> joinOrgUrl) {}

    /** How OWNERS files are found and read. Each list and mapping names organizations or repositories. */
    public record OwnersOptions(
            @Key("mdyamlrepos") List<String> frontMatterRepos,
            List<String> skipCollaborators,
            Map<String, FileNames> filenames) {}

    /**
     * Other names for the two files.
     *
     * @param owners a name without a directory
     * @param ownersAliases a path from the root
     */
    public record FileNames(Optional<String> owners, Optional<String> ownersAliases) {}

    /** The directories whose OWNERS files are not read. */
    public record Denylist(
            @Key("default") @SkipInvalid List<Regex> everywhere,
            @SkipInvalid Map<String, List<Regex>> repos,
            boolean ignorePreconfiguredDefaults) {}
}
