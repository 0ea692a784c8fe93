// Which lines were written together: in one knot, stitch, choice or gather, which is here called a scene.
var scenes = (function () {
    "use strict";

    // Of inkjs's own enumerations.
    const beginTagCommand = 24;
    const endTagCommand = 25;
    const functionCall = 1;

    let story = null;

    // The names in a path, without those that the compiler gives to the branches of conditions and sequences.
    function sceneOf(path) {
        const isNamed = (part, index) => !/^\d+$/.test(part) && (index === 0 || !/^(b|s\d*|\$r\d*)$/.test(part));
        return String(path).split(".").filter(isNamed).join(".");
    }

    function sceneOfOutput(piece) {
        return piece && piece.writtenIn ? sceneOf(piece.writtenIn.path) : null;
    }

    // What a function says belongs to its caller.
    function attach(compiled) {
        story = compiled;
        const state = Object.getPrototypeOf(story.state);
        const push = state.PushToOutputStreamIndividual;
        state.PushToOutputStreamIndividual = function (piece) {
            piece.writtenIn = this.callStack.elements.filter(frame => frame.type !== functionCall).pop().currentPointer.container;
            push.call(this, piece);
        };
    }

    // Of the line that the story has just given: the scene of its words, and how many tags stand before them and where.
    function ofLastLine() {
        const found = { words: null, tags: null, leadingTags: 0 };
        let isInTag = false;
        for (const piece of story.state.outputStream) {
            if (piece.commandType === beginTagCommand || piece.commandType === endTagCommand) {
                isInTag = piece.commandType === beginTagCommand;
                found.tags = sceneOfOutput(piece);
                found.leadingTags += isInTag ? 1 : 0;
            } else if (!isInTag && typeof piece.value === "string" && piece.value.trim() !== "") {
                found.words = sceneOfOutput(piece);
                // The compiler keeps the start of a choice's own text in a container of this name.
                found.isEcho = found.words !== null && /\.\d+\.s$/.test(piece.writtenIn.path);
                break;
            }
        }
        return found;
    }

    // For each line, its leading tags and the lines that they introduce: the next words, and the rest of their scene.
    // There are none if the story has by then gone back to its greeting, or to where it offers its choices.
    function leadsOf(places, greeting) {
        const offers = story.currentChoices.map(choice => sceneOf(choice.sourcePath));
        const isReturn = scene => greeting.includes(scene) || offers.some(offer => (offer + ".").startsWith(scene + "."));
        return places.map(function (place, index) {
            let first = index;
            while (first < places.length && places[first].words === null)
                ++first;
            const scene = first < places.length ? places[first].words : null;
            let end = first;
            if (place.leadingTags > 0 && scene !== null && (scene === place.tags || !isReturn(scene))) {
                while (end < places.length && places[end].words === scene)
                    ++end;
            }
            return { tags: place.leadingTags, first: first, end: end };
        });
    }

    return { attach: attach, ofLastLine: ofLastLine, leadsOf: leadsOf };
})();
