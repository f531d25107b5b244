package dev.bowsprit.github;

import com.github.benmanes.caffeine.cache.Cache;
import dev.bowsprit.api.github.Login;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Recent answers to who belongs where. */
final class KnownPeople {
    private static final Duration LIFE = Duration.ofMinutes(1);
    private static final int MAX_ENTRIES = 50_000;

    private record Question(long era, String group, Login login) {}

    private final AtomicLong era = new AtomicLong();
    private final Cache<Question, Boolean> answers;

    KnownPeople(Clock clock) {
        answers = Caches.expiring(MAX_ENTRIES, LIFE, clock);
    }

    /** Forgets every answer, and those too that are still on their way from GitHub. */
    void forget() {
        era.incrementAndGet();
    }

    /** Only a yes is taken from memory, so somebody who has just been let in can try again at once. */
    boolean belongs(String group, Login login, BooleanSupplier ask) {
        var question = new Question(era.get(), group, login);
        if (Objects.equals(answers.getIfPresent(question), true)) {
            return true;
        }
        boolean answer = ask.getAsBoolean();
        answers.put(question, answer);
        return answer;
    }

    /** Asks about those of whom nothing is remembered, all at once. */
    Set<Login> among(String group, Collection<Login> logins, Function<List<Login>, Set<Login>> ask) {
        long now = era.get();
        var questions =
                logins.stream().map(login -> new Question(now, group, login)).toList();
        var known = answers.getAll(questions, open -> {
            var members = ask.apply(open.stream().map(Question::login).toList());
            return open.stream()
                    .collect(Collectors.toMap(question -> question, question -> members.contains(question.login())));
        });
        return questions.stream()
                .filter(question -> known.getOrDefault(question, false))
                .map(Question::login)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }
}
