// Sandtable's side of inkjs. Each function takes and gives plain data, which crosses to C++ as JSON.
var console = { log: function () {}, warn: function () {}, error: function () {} };

var bridge = (function () {
    "use strict";

    // For one passage.
    const mostSteps = 100000;
    const mostLines = 1000;
    const longestText = 100000;
    // Of inkjs's own enumerations.
    const errorType = 2;
    const floatType = 1;

    let story = null;
    let externals = [];
    let fault = null;
    let steps = 0;
    let shuffled = false;
    // The scenes with which the story began.
    let greeting = [];
    // The request that the story last answered, so that the next choice need not play it all again.
    let position = null;

    function has(object, key) {
        return Object.prototype.hasOwnProperty.call(object, key);
    }

    function compileInk(source, messages) {
        const files = {
            ResolveInkFilename: name => name,
            LoadInkFileContents: function (name) {
                if (has(source.files, name))
                    return source.files[name];
                throw " " + (has(source.refusals, name) ? source.refusals[name] : "no such file");
            }
        };
        const report = function (message) {
            if (/^(ERROR|WARNING)/.test(message) && !messages.includes(message))
                messages.push(message.replace(/Failed to load: ('.*')\.\nError:/, "cannot INCLUDE $1:"));
        };
        const options = new inkjs.CompilerOptions(source.main, [], false, report, files);
        try {
            // Played as it is: a round trip through JSON would turn 7.0 into 7.
            return new inkjs.Compiler(source.files[source.main], options).Compile();
        } catch (error) {
            if (!messages.some(message => message.startsWith("ERROR")))
                messages.push("ERROR: " + error.message);
            return null;
        }
    }

    // JSON.parse reads 7.0 as 7, so each such number becomes a cast. It is one container, since diverts count places.
    // inkjs's own way to keep them would, in this engine, also rewrite such numbers inside text.
    function keepFractions(json) {
        const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
        return json.replace(stringOrNumber, token => /^-?\d+\.0+$/.test(token) ? "[" + token + ',"FLOAT",null]' : token);
    }

    function loadCompiled(text, messages) {
        try {
            return new inkjs.Story(JSON.parse(keepFractions(text)));
        } catch (error) {
            messages.push("ERROR: not a compiled Ink story: " + error.message);
            return null;
        }
    }

    function gather(json, facts) {
        const add = function (list, name) {
            if (!list.includes(name))
                list.push(name);
        };
        if (["rnd", "lrnd", "seq"].includes(json))
            facts.usesLuck = true;
        if (json === null || typeof json !== "object")
            return;
        if (typeof json["x()"] === "string")
            add(facts.externals, json["x()"]);
        if (typeof json["#"] === "string")
            add(facts.tags, json["#"].trim());
        for (const key of Object.keys(json)) {
            const at = Number(key);
            if (json[key] === "#" && typeof json[at + 1] === "string" && json[at + 2] === "/#")
                add(facts.tags, json[at + 1].slice(1).trim());
            gather(json[key], facts);
        }
    }

    function listKnots() {
        const knots = [];
        story.mainContentContainer.namedContent.forEach(function (knot, name) {
            if (name === "global decl")
                return;
            knots.push(name);
            knot.namedContent.forEach(function (stitch, part) {
                if (!part.includes("-"))
                    knots.push(name + "." + part);
            });
        });
        return knots;
    }

    function watchStory() {
        luck.attach(story);
        scenes.attach(story);
        const step = story.Step;
        story.Step = function () {
            if (++steps > mostSteps)
                story.Error("the story is endless: it took " + mostSteps + " steps without reaching a choice or its end");
            const top = story.state.evaluationStack[story.state.evaluationStack.length - 1];
            if (top && typeof top.value === "string" && top.value.length > longestText)
                story.Error("the story is endless: a text has grown past " + longestText + " letters");
            try {
                step.call(story);
            } catch (error) {
                // inkjs throws plain errors too, as for a remainder after dividing by 0, and those carry no place.
                story.Error(error.name === "StoryException" ? error.message : "Ink cannot work this out (" + error.message + ")");
            }
        };
        const shuffle = story.NextSequenceShuffleIndex;
        story.NextSequenceShuffleIndex = function () {
            shuffled = true;
            return shuffle.call(story);
        };
        story.onError = function (message, type) {
            // A knot that just stops is sloppy but common, and the compiler has warned of it.
            if (type === errorType && !message.includes("ran out of content") && fault === null)
                fault = message;
        };
        story.allowExternalFunctionFallbacks = true;
    }

    function compile(source) {
        const facts = { messages: [], externals: [], tags: [] };
        const text = source.files[source.main];
        story = /\.json$/i.test(source.main) ? loadCompiled(text, facts.messages) : compileInk(source, facts.messages);
        if (story === null)
            return facts;
        gather(JSON.parse(story.ToJson()).root, facts);
        externals = facts.externals;
        facts.bareExternals = externals.filter(name => story.KnotContainerWithName(name) === null);
        facts.knots = listKnots();
        facts.variables = Array.from(story.variablesState._globalVariables.keys());
        watchStory();
        return facts;
    }

    // A value takes the type that the story declared: a fraction stays one, and a list is given as its items' names.
    function setVariable(name, value) {
        const declared = story.variablesState.GetVariableWithName(name);
        if (declared.value instanceof inkjs.InkList) {
            let list = new inkjs.InkList();
            for (const item of String(value).split(/[\s,]+/).filter(word => word !== "")) {
                const found = story.listDefinitions.FindSingleItemListWithName(item);
                if (found === null)
                    fault = "ERROR: the value for " + name + " names " + item + ", which is in no LIST of the story";
                else
                    list = list.Union(found.value);
            }
            story.variablesState.$(name, list);
        } else if (declared.valueType === floatType && typeof value === "number") {
            story.variablesState.SetGlobal(name, new declared.constructor(value));
        } else {
            story.variablesState.$(name, typeof declared.value === "string" ? String(value) : value);
        }
    }

    function here() {
        const place = story.currentDebugMetadata;
        return place ? "'" + place.fileName + "' line " + place.startLineNumber + ": " : "";
    }

    function reset(request) {
        steps = 0;
        story.ResetState();
        if (request.stream === null)
            story.state.storySeed = request.seed;
        else
            luck.begin(request.stream, request.seed, request.seedCount);
        story._externals.clear();
        externals.forEach(function (name) {
            const isGiven = has(request.values, name);
            if (isGiven || story.KnotContainerWithName(name) === null)
                story.BindExternalFunction(name, () => isGiven ? request.values[name] : 0, true);
        });
        for (const name of Object.keys(request.values)) {
            if (story.variablesState.GlobalVariableExistsWithName(name))
                setVariable(name, request.values[name]);
        }
    }

    function readOn() {
        const lines = [];
        while (story.canContinue && fault === null) {
            const line = { text: story.Continue().trim(), tags: story.currentTags.map(tag => tag.trim()) };
            line.place = scenes.ofLastLine();
            if (line.text !== "" || line.tags.length > 0)
                lines.push(line);
            if (lines.length > mostLines)
                fault = "ERROR: " + here() + "the story is endless: it gave "
                    + mostLines + " lines without reaching a choice or its end";
        }
        return lines;
    }

    function begin(knot) {
        if (knot !== "") {
            story.ChoosePathString(knot);
            return readOn();
        }
        story.ResetCallstack();
        story.state.GoToStart();
        const lines = readOn();
        if (lines.some(line => line.text !== "") || story.currentChoices.length > 0 || fault !== null)
            return lines;
        if (story.KnotContainerWithName("start") !== null)
            return lines.concat(begin("start"));
        if (lines.length === 0 && listKnots().length > 0)
            fault = "ERROR: the story has nothing at its top and no knot named start; name the knot to begin at, such as "
                + listKnots()[0];
        return lines;
    }

    // A tag inside a choice's brackets is on no line, so it goes with the first. An echo of the choice is nobody's words.
    function addChoice(choice, lines) {
        const tags = (choice.tags || []).map(tag => tag.trim());
        if (lines.length === 0 && tags.length > 0)
            lines.push({ text: "", tags: [], place: { words: null, tags: null, leadingTags: 0 } });
        if (lines.length === 0)
            return;
        const first = lines[0];
        const added = tags.filter(tag => !first.tags.includes(tag));
        first.tags = added.concat(first.tags);
        first.place.leadingTags += added.length;
        if (first.place.isEcho || first.text === choice.text.trim())
            first.place = { words: null, tags: null, leadingTags: first.tags.length };
    }

    // An input is a choice, 0 to begin, or the name of a knot to enter.
    function play(input, knot) {
        steps = 0;
        shuffled = false;
        const luckBefore = story.state.previousRandom;
        const choice = input === 0 || typeof input === "string" ? null : story.currentChoices[input - 1];
        if (choice !== null)
            story.ChooseChoiceIndex(input - 1);
        const lines = choice === null ? begin(input || knot) : readOn();
        if (choice !== null)
            addChoice(choice, lines);
        const places = lines.map(line => line.place);
        const leads = scenes.leadsOf(places, choice === null ? [] : greeting);
        if (choice === null)
            greeting = places.map(place => place.words);
        return { lines: lines, leads: leads, usedLuck: shuffled || story.state.previousRandom !== luckBefore };
    }

    function tell(request) {
        const keyAfter = count => JSON.stringify([request.knot, request.values, request.stream, request.seed,
                                                  request.inputs.slice(0, count)]);
        const last = request.inputs.length - 1;
        fault = null;
        if (position !== keyAfter(last)) {
            reset(request);
            request.inputs.slice(0, last).forEach(input => play(input, request.knot));
        }
        const passage = play(request.inputs[last], request.knot);
        position = fault === null ? keyAfter(last + 1) : null;
        if (fault !== null)
            return { fault: fault, usedLuck: passage.usedLuck };
        passage.choices = story.currentChoices.map(choice => choice.text.trim());
        passage.situation = JSON.stringify([Array.from(story.variablesState._globalVariables.values()).map(String),
                                            story.currentChoices.map(choice => choice.sourcePath)]);
        return passage;
    }

    const functions = { compile: compile, tell: tell };
    return { call: (name, argument) => JSON.stringify(functions[name](JSON.parse(argument))) };
})();
