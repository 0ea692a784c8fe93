#include "core/story/ink.h"

#include "core/base/overloaded.h"
#include "core/dialogue/dialogue.h"
#include "core/story/script_thread.h"

#include <QJsonArray>
#include <QRegularExpression>

namespace sandtable {
namespace {

using namespace std::chrono_literals;
using Status = ScriptThread::Status;

// The bridge stops an endless story by counting, which is the same on every machine. These catch what it cannot count.
constexpr std::chrono::seconds longestCompile = 120s;
constexpr std::chrono::seconds longestPassage = 10s;

std::vector<std::string> textsOf(const QJsonValue& list)
{
    std::vector<std::string> texts;
    for (const auto& text : list.toArray())
        texts.push_back(text.toString().toStdString());
    return texts;
}

QJsonObject jsonOf(const std::map<std::string, std::string>& texts)
{
    QJsonObject object;
    for (const auto& [name, text] : texts)
        object[QString::fromStdString(name)] = QString::fromStdString(text);
    return object;
}

QJsonObject jsonOf(const NamedValues& values)
{
    const Overloaded convert{[](const std::string& text) { return QJsonValue(QString::fromStdString(text)); },
                             [](auto plain) { return QJsonValue(plain); }};
    QJsonObject object;
    for (const auto& [name, value] : values)
        object[QString::fromStdString(name)] = std::visit(convert, value);
    return object;
}

class InkNarrator final : public Narrator {
public:
    explicit InkNarrator(StorySource source)
        : m_source(std::move(source))
    {
    }

    std::optional<StoryFacts> facts(const std::stop_token& stop) override
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_facts)
            compile(stop);
        return m_facts;
    }

    std::optional<Passage> tell(const StorySetup& setup, int storySeed, std::span<const StoryInput> inputs,
                                const std::stop_token& stop) override
    {
        const std::scoped_lock lock(m_mutex);
        if (!m_script && !(m_facts && hasErrors(m_facts->diagnostics)))
            compile(stop);
        if (stop.stop_requested())
            return std::nullopt;
        if (!m_script)
            return Passage{.fault = *std::ranges::find(m_facts->diagnostics, Severity::Error, &Diagnostic::severity)};

        if (const std::optional<std::string> lack = checkKnot(*m_facts, inputs.back().knot.value_or("")))
            return Passage{.fault = errorAt(std::string(missingKnot), *lack)};

        QJsonArray path;
        for (const StoryInput& input : inputs)
            path.append(input.knot ? QJsonValue(QString::fromStdString(*input.knot)) : QJsonValue(input.choice));
        const QJsonObject request{{"knot", QString::fromStdString(setup.knot)},
                                  {"values", jsonOf(setup.values)},
                                  {"stream", setup.hasInksLuck ? QJsonValue() : streamOf(setup)},
                                  {"seed", storySeed},
                                  {"seedCount", storySeedCount},
                                  {"inputs", path}};
        const ScriptThread::Answer answer = m_script->call("tell", request, longestPassage, stop);
        if (answer.status == Status::Done)
            return passageOf(answer.value);
        m_script.reset();
        if (answer.status == Status::Stopped)
            return std::nullopt;
        return Passage{.fault = mishap(answer, "the story seems endless: it was stopped after", longestPassage)};
    }

private:
    QJsonValue streamOf(const StorySetup& setup) const
    {
        return QString::fromStdString(storyNameOf(m_source.main) + '/' + std::to_string(setup.teller));
    }

    // Leaves no script unless the story can be played.
    void compile(const std::stop_token& stop)
    {
        if (stop.stop_requested())
            return;
        m_script = std::make_unique<ScriptThread>();
        const QJsonObject request{{"main", QString::fromStdString(m_source.main)},
                                  {"files", jsonOf(m_source.files)},
                                  {"refusals", jsonOf(m_source.refusals)}};
        const ScriptThread::Answer answer = m_script->call("compile", request, longestCompile, stop);
        if (answer.status == Status::Stopped) {
            m_script.reset();
            return;
        }
        const QJsonObject& found = answer.value;
        m_facts = {m_source.warnings,           textsOf(found["knots"]),         textsOf(found["variables"]),
                   textsOf(found["externals"]), textsOf(found["bareExternals"]), textsOf(found["tags"]),
                   found["usesLuck"].toBool()};
        for (const auto& message : found["messages"].toArray())
            m_facts->diagnostics.push_back(diagnosticOf(message.toString()));
        if (answer.status != Status::Done)
            m_facts->diagnostics.push_back(mishap(answer, "compiling the story was stopped after", longestCompile));
        if (hasErrors(m_facts->diagnostics))
            m_script.reset();
    }

    // Ink's messages read "ERROR: 'guard.ink' line 3: ...", with or without the place.
    Diagnostic diagnosticOf(const QString& message) const
    {
        static const QRegularExpression form(R"(^(?:RUNTIME )?(ERROR|WARNING): (?:'(.*?)' )?(?:line (\d+): )?(.*)$)",
                                             QRegularExpression::DotMatchesEverythingOption);
        const QRegularExpressionMatch parts = form.match(message);
        const QString file = parts.captured(2);
        return {.severity = parts.captured(1) == "WARNING" ? Severity::Warning : Severity::Error,
                .file = m_source.folder + (file.isEmpty() ? m_source.main : file.toStdString()),
                .path = {},
                .line = parts.captured(3).toInt(),
                .message = (parts.hasMatch() ? parts.captured(4) : message).simplified().left(400).toStdString()};
    }

    Diagnostic mishap(const ScriptThread::Answer& answer, const char* whenSlow, std::chrono::seconds limit) const
    {
        return diagnosticOf(answer.status == Status::TimedOut
                                ? QString("%1 %2 seconds").arg(whenSlow).arg(limit.count())
                                : "Ink could not go on: " + answer.exception);
    }

    Passage passageOf(const QJsonObject& json) const
    {
        Passage passage{.choices = textsOf(json["choices"]),
                        .usedLuck = json["usedLuck"].toBool(),
                        .situation = json["situation"].toString().toStdString()};
        for (const auto& line : json["lines"].toArray())
            passage.lines.push_back(
                {line.toObject()["text"].toString().toStdString(), textsOf(line.toObject()["tags"])});
        std::vector<Lead> leads;
        for (const auto& lead : json["leads"].toArray()) {
            const auto count = [&](const char* key) { return static_cast<std::size_t>(lead.toObject()[key].toInt()); };
            leads.push_back({count("tags"), count("first"), count("end")});
        }
        closeAfterFarewell(passage, leads);
        if (json["fault"].isString())
            passage.fault = diagnosticOf(json["fault"].toString());
        return passage;
    }

    StorySource m_source;
    std::mutex m_mutex;
    std::unique_ptr<ScriptThread> m_script;
    std::optional<StoryFacts> m_facts;
};

} // namespace

std::shared_ptr<Narrator> makeInkNarrator(const StorySource& source)
{
    return std::make_shared<InkNarrator>(source);
}

} // namespace sandtable
