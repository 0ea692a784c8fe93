#include "widgets/lab/findings_words.h"

#include "widgets/art/conversions.h"
#include "widgets/forms/designer_words.h"

#include <QRegularExpression>

namespace sandtable {
namespace {

using TextVisitor = std::function<void(std::string&)>;
using LinkVisitor = std::function<void(std::optional<Link>&)>;

void visitChart(Chart& chart, const TextVisitor& text, const LinkVisitor& link)
{
    text(chart.placeTitle);
    std::ranges::for_each(chart.labels, text);
    for (Series& series : chart.series)
        std::ranges::for_each(series.data, link, &Datum::link);
}

void visitSection(Section& section, const TextVisitor& text, const LinkVisitor& link)
{
    text(section.title);
    text(section.note);
    if (section.chart)
        visitChart(*section.chart, text, link);
    if (!section.table)
        return;
    for (std::vector<TableCell>& row : section.table->rows) {
        std::ranges::for_each(row, text, &TableCell::text);
        std::ranges::for_each(row, link, &TableCell::link);
    }
}

class PathGlossary {
public:
    void learn(const Encounter& encounter, const std::string& assignment)
    {
        const std::string path = assignment.substr(0, assignment.rfind('='));
        if (m_words.contains(toQt(path)))
            return;
        m_words.insert(toQt(path), pathInWords(encounter, path));
        m_shortened.insert(toQt(path).section('.', 1), m_words.value(toQt(path)));
        m_paths << QRegularExpression::escape(toQt(path));
        m_anyPath.setPattern('(' + m_paths.join('|') + R"()(?![\w\[]|\.\w)(=?))");
    }

    void reword(std::string& text) const
    {
        const QString before = toQt(text);
        if (m_paths.isEmpty())
            return;
        QString after;
        qsizetype copied = 0;
        for (const QRegularExpressionMatch& match : m_anyPath.globalMatch(before)) {
            after += before.mid(copied, match.capturedStart() - copied) + m_words.value(match.captured(1))
                + (match.captured(2).isEmpty() ? "" : " = ");
            copied = match.capturedEnd();
        }
        text = m_shortened.value(before, after + before.mid(copied)).toStdString();
    }

private:
    QHash<QString, QString> m_words;
    /// By the path without its first step, which is how a ranking labels its bars.
    QHash<QString, QString> m_shortened;
    QStringList m_paths;
    QRegularExpression m_anyPath;
};

} // namespace

Findings inDesignersWords(const Encounter& encounter, Findings findings)
{
    PathGlossary glossary;
    // Each value that was tried has a link to its battles, and that names the paths.
    const auto learn = [&](const std::optional<Link>& link) {
        for (const std::string& assignment : link ? link->assignments : Assignments())
            glossary.learn(encounter, assignment);
    };
    const auto reword = [&](std::string& text) { glossary.reword(text); };
    for (Section& section : findings)
        visitSection(section, [](const std::string&) { }, learn);
    for (Section& section : findings)
        visitSection(section, reword, [&](std::optional<Link>& link) {
            if (link)
                reword(link->title);
        });
    return findings;
}

} // namespace sandtable
