package dev.bowsprit.plugins.triage.fun;

import static dev.bowsprit.api.Command.syntax;

import dev.bowsprit.api.Command;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.config.Setting;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Speaks the API of random.dog. */
public final class Dog implements Plugin {
    private static final Amusement DOGS = new Amusement("dog", Dialect.pictureAt("/url"));

    /** {@code images} is the address of the folder with the three pictures of the dog in the burning room. */
    record Cartoons(Optional<URI> images) {}

    private static final Setting<Cartoons> CARTOONS = Setting.own("this_is_fine", Cartoons.class);

    @Override
    public PluginSpec spec() {
        return DOGS.spec("Posts dogs.")
                .setting(CARTOONS)
                .command(syntax("/woof")
                        .aliases("/bark")
                        .help("Posts a picture of a dog.")
                        .runs(call -> DOGS.ask(call, Map.of())))
                .command(cartoon("/this-is-fine", "this_is_fine.png", "calm"))
                .command(cartoon("/this-is-not-fine", "this_is_not_fine.png", "alarmed"))
                .command(cartoon("/this-is-unbearable", "this_is_unbearable.jpg", "despairing"));
    }

    private static Command cartoon(String name, String file, String mood) {
        return syntax(name)
                .help("Posts the " + mood + " dog in the burning room.")
                .runs(call -> List.of(call.setting(CARTOONS)
                        .images()
                        .flatMap(folder -> Dialect.picture(folder.toString().replaceFirst("/?$", "/") + file))
                        .map(Effects::reply)
                        .orElseGet(() -> Amusement.unconfigured("bowsprit.this_is_fine.<scope>.images"))));
    }
}
