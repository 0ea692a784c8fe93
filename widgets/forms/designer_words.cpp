#include "widgets/forms/designer_words.h"

#include "core/model/field_path.h"
#include "core/wording/field_words.h"
#include "widgets/art/conversions.h"
#include "widgets/common/inputs.h"
#include "widgets/forms/sentences.h"

#include <QRegularExpression>

namespace sandtable {
namespace {

QString withKeysInWords(const Encounter& encounter, const Owner& owner, const QString& message)
{
    // What is in quotes is the user's own text, and is passed over.
    static const QRegularExpression key(R"("[^"]*"|\bunits\[\d+\]|\b[a-z]+(?:[A-Z]\w*|(?:\.\w+)+))");
    QString text;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : key.globalMatch(message)) {
        const QString found = match.captured();
        QString words = toQt(keyWords(encounter, owner, found.toStdString()));
        if (words.isEmpty())
            words = toQt(keyWords(encounter, {}, found.toStdString()));
        if (found.startsWith("units["))
            words = pathInWords(encounter, found.toStdString());
        if (found == "unitTypes")
            words = tr("Types");
        text += message.mid(copied, match.capturedStart() - copied) + (words.isEmpty() ? found : words);
        copied = match.capturedEnd();
    }
    return text + message.mid(copied);
}

} // namespace

QString fieldInWords(const FieldInfo& field)
{
    return toQt(fieldWords(field));
}

QString helpInWords(const FieldInfo& field)
{
    if (const std::string_view stat = extraStatNameIn(field.key); !stat.empty())
        return tr("One of your own stats. Formulas read it as attacker.%1, self.%1 and so on.").arg(toQt(stat));
    QString help = toQt(field.help);
    for (const std::string& choice : field.choices)
        if (toQt(humpsAsSpaces(choice)).contains(' '))
            help.replace(toQt(choice), tr("“%1”").arg(choiceInWords(field.key, choice)));
    return help;
}

QString choiceInWords(std::string_view key, const std::string& choice)
{
    return toQt(choiceWords(key, choice));
}

QString valueInWords(const FieldInfo& field, const Value& value)
{
    return std::holds_alternative<bool>(value) || field.kind == FieldKind::Choice ? toQt(valueWords(field, value))
                                                                                  : toTyped(value);
}

QString pathInWords(const Encounter& encounter, std::string_view path)
{
    return toQt(pathWords(encounter, path));
}

bool isNextStep(const Diagnostic& problem)
{
    return problem.path == "units"
        && (problem.message.starts_with("found no units") || problem.message.starts_with("found only the side"));
}

QString messageInWords(const Encounter& encounter, const Diagnostic& problem)
{
    if (isNextStep(problem))
        return problem.message.starts_with("found only the side \"party\"") ? tr("Next, place some foes on the map.")
                                                                            : tr("Next, place the party on the map.");
    if (problem.path == "rules.objective" && problem.message.starts_with("found \"reachExit\""))
        return tr("The party is to reach an exit, but the map has none. Paint one, or change this under Goals.");
    const Result<FieldPath> place = parsePath(encounter, problem.path);
    QString message = toQt(problem.message);
    // A file's fault and a formula's are about text, and quote it.
    if (!place || problem.path.empty() || problem.line > 0 || message.startsWith("at position"))
        return message;
    static const QRegularExpression whichUnit(R"( \(unit ".*"\)$)");
    static const QRegularExpression refusal("^found (.*?); allowed: (.*)$");
    message = withKeysInWords(encounter, place->owner, message.remove(whichUnit));
    if (const QRegularExpressionMatch match = refusal.match(message); match.hasMatch())
        message = tr("It is %1. Use %2")
                      .arg(match.captured(1) == "nothing" ? tr("not set") : match.captured(1), match.captured(2));
    return withCapital(message) + (message.endsWith('?') || message.endsWith('.') ? "" : ".");
}

QString problemInWords(const Encounter& encounter, const Diagnostic& problem)
{
    const QString place = isNextStep(problem) ? QString() : pathInWords(encounter, problem.path);
    const QString message = messageInWords(encounter, problem);
    return place.isEmpty() ? message : tr("%1. %2").arg(place, withCapital(message));
}

} // namespace sandtable
