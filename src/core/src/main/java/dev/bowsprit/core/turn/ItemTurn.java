package dev.bowsprit.core.turn;

import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.spi.Change;
import dev.bowsprit.core.commands.CommandTable;
import dev.bowsprit.core.owners.OwnersLoader;
import dev.bowsprit.core.store.Cause;
import dev.bowsprit.core.store.Sql;
import dev.bowsprit.core.store.StoredEvent;
import dev.bowsprit.core.work.Attempt;
import dev.bowsprit.core.work.Gone;
import dev.bowsprit.core.work.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One turn: commands, then reactions, then rules; then the writes; then one transaction for all that is stored. */
final class ItemTurn {
    /** How often rules may answer each other's labels. What is still changing after that goes on by webhook. */
    private static final int MAX_ROUNDS = 4;

    private final Site site;
    private final Attempt attempt;
    private final List<StoredEvent> events;
    private final Outbox outbox;
    private final Participant.Table table;
    private final List<Participant> participants;
    private final LabelNews labelNews;
    private final Map<String, Post> askedOf = new HashMap<>();

    ItemTurn(Site site, Attempt attempt, List<StoredEvent> events, OwnersLoader owners, Outbox outbox) {
        var snapshot = new Snapshot(site, attempt, events);
        var plan = new Plan(attempt);
        var view = new View(site, snapshot, plan, owners);
        this.site = site;
        this.attempt = attempt;
        this.events = events;
        this.outbox = outbox;
        this.table = new Participant.Table(attempt, view, snapshot, plan, new LabelMarks(site, snapshot.ref()));
        this.participants = site.plugins().stream()
                .map(plugin -> new Participant(plugin, table))
                .toList();
        this.labelNews = new LabelNews(table, participants);
    }

    void handleEvents() {
        var news = newsAmong(events);
        news.forEach(this::runCommands);
        news.forEach(one -> awaited().forEach(participant -> participant.react(one)));
        conclude(Stream.concat(news.stream(), absorbFollowing().stream()).toList());
    }

    void handle(Cause.Message message) {
        awaited().forEach(participant -> participant.receive(message));
        conclude(List.of());
    }

    /** Leaves out what nobody cares about, and the echoes of Bowsprit's own writes. */
    private List<News> newsAmong(List<StoredEvent> candidates) {
        return candidates.stream()
                .map(News::of)
                .filter(news ->
                        !news.newCommands().isEmpty() || site.plugins().stream().anyMatch(news::concerns))
                .filter(news -> !(news.isAboutPost() && site.isBot(news.event().actor())))
                .filter(news -> !table.marks().isEcho(news.event()))
                .toList();
    }

    private void runCommands(News news) {
        var lines = news.newCommands();
        var post = news.event().newPost().orElse(null);
        if (post == null || lines.isEmpty() || site.isBot(post.author())) {
            return;
        }
        var commands = new CommandTable(site.plugins(), site.services().plugins());
        for (var request : commands.resolve(lines, table.snapshot().subject(), post.author())) {
            for (var participant : awaited()) {
                if (participant.name().equals(request.plugin())) {
                    askedOf.put(request.plugin(), post);
                    participant.answer(request, post);
                }
            }
        }
    }

    /** Rules read current state, so one run of them serves the waiting events that call for nothing else. */
    private List<News> absorbFollowing() {
        var absorbed = new ArrayList<News>();
        for (var next : attempt.following()) {
            if (!(next.order().cause() instanceof Cause.Events later)
                    || !attempt.order().plugins().containsAll(next.order().plugins())) {
                break;
            }
            var news = newsAmong(later.events());
            if (news.stream().anyMatch(this::needsItsOwnTurn)) {
                break;
            }
            attempt.absorb(next);
            absorbed.addAll(news);
        }
        return absorbed;
    }

    private boolean needsItsOwnTurn(News news) {
        return !news.newCommands().isEmpty() || site.plugins().stream().anyMatch(news::hasReactionIn);
    }

    private void conclude(List<News> news) {
        applyRules(news);
        var writes = new PlanWriter(site, attempt, table.snapshot(), table.plan());
        writes.write();
        var comments = Comments.of(table.plan(), apologies());
        attempt.onCommit(sql -> {
            save(sql, writes.changedLabels());
            comments.forEach(text -> outbox.add(sql, table.snapshot().ref(), text));
        });
    }

    private void applyRules(List<News> news) {
        for (int round = 0; round < MAX_ROUNDS; round++) {
            var labels = labelNews.next();
            if (round > 0 && labels.isEmpty()) {
                return;
            }
            labels.forEach(one -> participants.forEach(participant -> participant.react(one)));
            for (var participant : participants) {
                var own = round == 0 && attempt.awaits(participant.name()) ? news : List.<News>of();
                participant.applyRules(
                        Stream.concat(own.stream(), labels.stream()).toList());
            }
        }
    }

    /** Whoever wrote a command that is being given up on must not be left waiting for it. */
    private List<String> apologies() {
        var failures = attempt.failures();
        return askedOf.entrySet().stream()
                .flatMap(asked -> Stream.ofNullable(failures.get(asked.getKey()))
                        .filter(failure -> failure.isFinal() && !(failure.cause() instanceof Gone))
                        .map(failure -> Comments.apology(asked.getValue(), asked.getKey(), failure)))
                .toList();
    }

    private void save(Sql sql, List<Change.Labelled> changedLabels) {
        var marks = table.marks();
        var able = participants.stream()
                .filter(participant -> attempt.isAble(participant.name()))
                .toList();
        able.forEach(participant -> participant.save(sql));
        table.view().history().save(sql);
        for (var wish : table.plan().all(Change.Labelled.class)) {
            wish.origin()
                    .post()
                    .ifPresent(post -> marks.decidedBy(sql, post, wish.change().label()));
        }
        if (able.size() == participants.size()) {
            changedLabels.stream().filter(labelNews::hasTold).forEach(change -> marks.announced(sql, change));
        }
    }

    private List<Participant> awaited() {
        return participants.stream()
                .filter(participant -> attempt.awaits(participant.name()))
                .toList();
    }
}
