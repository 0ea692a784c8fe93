// The draws behind RANDOM, LIST_RANDOM and shuffles. Ink's own generator gives neighbouring seeds nearly the same
// numbers, and it seeds each shuffle with the sum of the letters of its place, so shuffles move together.
var luck = (function () {
    "use strict";

    // Of inkjs's ControlCommand.CommandType.
    const randomCommand = 14;
    const listRandomCommand = 23;
    // Beyond Ink's whole numbers, so a story that has called SEED_RANDOM has another seed, and gets Ink's own draws.
    const ourSeed = Math.pow(2, 40);

    let story = null;
    let key = 0;
    // What each draw left. Ink reads ahead and goes back, so their count is kept in its state, as previousRandom.
    let draws = [];

    function mixed(hash, number) {
        hash = Math.imul(hash ^ (hash >>> 16) ^ number, 0x85ebca6b) + 0x9e3779b9;
        hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
        hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
        return (hash ^ (hash >>> 15)) >>> 0;
    }

    // Each seed owns an equal slice of the range from 0 to 1, and a draw zooms in on the part of it that was hit. So
    // the seeds share out the first draws evenly, in every combination, and each draw is still fair and independent.
    function draw(outcomes) {
        const count = story.state.previousRandom;
        const slice = draws[count];
        const point = slice.low + (slice.high - slice.low) * mixed(key, count) / Math.pow(2, 32);
        const outcome = Math.min(outcomes - 1, Math.floor(point * outcomes));
        draws[count + 1] = { low: Math.max(0, slice.low * outcomes - outcome), high: Math.min(1, slice.high * outcomes - outcome) };
        story.state.previousRandom = count + 1;
        return outcome;
    }

    // Ink has checked the bounds by the time that its result is replaced.
    function random(perform) {
        const count = story.state.previousRandom;
        const bounds = story.state.evaluationStack.slice(-2);
        perform();
        story.state.previousRandom = count;
        story.state.PeekEvaluationStack().value = bounds[0].value + draw(bounds[1].value - bounds[0].value + 1);
    }

    // Ink is left one item to choose from.
    function listRandom(perform) {
        const given = story.state.PeekEvaluationStack();
        if (given.value instanceof inkjs.InkList && given.value.Count > 0) {
            const item = Array.from(given.value.entries())[draw(given.value.Count)];
            const alone = new inkjs.InkList();
            alone.set(item[0], item[1]);
            story.state.PopEvaluationStack();
            story.state.PushEvaluationStack(new given.constructor(alone));
        }
        const count = story.state.previousRandom;
        perform();
        story.state.previousRandom = count;
    }

    // As in Ink, a shuffle gives each of its parts once before it gives any again.
    function shuffle() {
        const parts = story.state.PopEvaluationStack().value;
        const visits = story.state.PopEvaluationStack().value;
        const place = story.state.currentPointer.container;
        const given = [];
        for (let count = story.state.previousRandom; count > 0 && given.length < visits % parts; --count) {
            if (draws[count].place === place)
                given.push(draws[count].part);
        }
        const left = Array.from({ length: parts }, (unused, part) => part).filter(part => !given.includes(part));
        const part = left[draw(left.length)];
        Object.assign(draws[story.state.previousRandom], { place: place, part: part });
        return part;
    }

    function attach(compiled) {
        story = compiled;
        const perform = story.PerformLogicAndFlowControl;
        story.PerformLogicAndFlowControl = function (content) {
            const command = content && story.state.storySeed === ourSeed ? content.commandType : null;
            if (command !== randomCommand && command !== listRandomCommand)
                return perform.call(story, content);
            (command === randomCommand ? random : listRandom)(() => perform.call(story, content));
            return true;
        };
        const inksShuffle = story.NextSequenceShuffleIndex;
        story.NextSequenceShuffleIndex = () => story.state.storySeed === ourSeed ? shuffle() : inksShuffle.call(story);
    }

    // For a story that has just been reset. Each stream deals the slices to the seeds in an order of its own.
    function begin(stream, seed, seedCount) {
        const streamKey = Array.from(stream).reduce((hash, letter) => mixed(hash, letter.codePointAt(0)), 0);
        key = mixed(streamKey, seed);
        let rank = 0;
        for (let other = 1; other <= seedCount; ++other)
            rank += mixed(streamKey, other) < key ? 1 : 0;
        draws = [{ low: rank / seedCount, high: (rank + 1) / seedCount }];
        story.state.storySeed = ourSeed;
    }

    return { attach: attach, begin: begin };
})();
