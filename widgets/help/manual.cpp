#include "widgets/help/manual.h"

#include "widgets/common/word_search.h"

#include <QDir>
#include <QRegularExpression>

namespace sandtable {
namespace {

QString textOfResource(const QString& path)
{
    QFile file(manualResource(path));
    return file.open(QIODevice::ReadOnly | QIODevice::Text) ? QString::fromUtf8(file.readAll()) : QString();
}

ManualPage readManualPage(const QString& file)
{
    static const QRegularExpression headingLine("^#{1,6} +(.*)$");
    static const QRegularExpression markup(R"([`*\[]|\]\([^)]*\))");
    ManualPage page{file, file, {}};
    HeadingAnchors anchors;
    bool isInCode = false;
    for (const QString& line : manualMarkdown(file).split('\n')) {
        isInCode = isInCode != line.trimmed().startsWith("```");
        if (const QRegularExpressionMatch match = headingLine.match(line); match.hasMatch() && !isInCode) {
            const QString heading = match.captured(1).remove(markup);
            page.sections.push_back({heading, anchors.next(heading), {}});
        } else if (!page.sections.empty()) {
            page.sections.back().text += QString(line).remove(markup) + ' ';
        }
    }
    if (!page.sections.empty())
        page.title = page.sections.front().heading;
    return page;
}

std::vector<ManualPage> readManual()
{
    const QString readme = textOfResource("../README.md");
    QStringList files = QDir(manualResource(".")).entryList({"*.md"});
    // As unsigned, the place of a page that is not listed comes last.
    std::ranges::sort(files, {}, [&](const QString& file) {
        return std::pair(static_cast<std::size_t>(readme.lastIndexOf("(docs/" + file + ") |")), file);
    });
    std::vector<ManualPage> pages;
    std::ranges::transform(files, std::back_inserter(pages), readManualPage);
    return pages;
}

} // namespace

const std::vector<ManualPage>& manualPages()
{
    static const std::vector<ManualPage> pages = readManual();
    return pages;
}

const ManualPage* findManualPage(const QString& file)
{
    const auto page = std::ranges::find(manualPages(), file, &ManualPage::file);
    return page != manualPages().end() ? &*page : nullptr;
}

QString manualResource(const QString& path)
{
    return QDir::cleanPath(":/manual/docs/" + path);
}

QString manualMarkdown(const QString& path)
{
    static const QRegularExpression comment("^<!--.*-->$", QRegularExpression::MultilineOption);
    QString text = textOfResource(path);
    // Qt would run one listing on into the next, unless a paragraph comes between them.
    if (path.endsWith(".md") || text.isEmpty())
        return text.remove(comment).replace("```\n\n```", "```\n\n\u200b\n\n```");
    return QString("# %1\n\n````\n%2\n````\n").arg(path.section('/', -1), text.trimmed());
}

bool isInManual(const QString& topic)
{
    const QString path = topic.section('#', 0, 0);
    const QString anchor = topic.section('#', 1);
    if (anchor.isEmpty())
        return QFileInfo(manualResource(path)).isFile();
    const ManualPage* page = findManualPage(path);
    return page != nullptr && std::ranges::count(page->sections, anchor, &ManualSection::anchor) > 0;
}

std::vector<ManualHit> searchManual(const QStringList& words)
{
    std::vector<ManualHit> hits;
    // Each ends in the hit's place, which also breaks ties.
    std::vector<std::tuple<bool, qsizetype, std::size_t>> ranks;
    for (const ManualPage& page : manualPages()) {
        for (const ManualSection& section : page.sections) {
            if (!hasAllWords(section.heading + ' ' + section.text, words))
                continue;
            qsizetype mentions = 0;
            for (const QString& word : words)
                mentions += section.text.count(word, Qt::CaseInsensitive);
            const bool isInHeading = hasAllWords(section.heading, words);
            ranks.emplace_back(!isInHeading, isInHeading ? 0 : -mentions, hits.size());
            hits.push_back({page.file + '#' + section.anchor, section.heading, page.title});
        }
    }
    std::ranges::sort(ranks);
    std::vector<ManualHit> ranked;
    std::ranges::transform(ranks, std::back_inserter(ranked),
                           [&](const auto& rank) { return hits[std::get<2>(rank)]; });
    return ranked;
}

QString HeadingAnchors::next(const QString& heading)
{
    static const QRegularExpression punctuation(R"([^\w\- ])", QRegularExpression::UseUnicodePropertiesOption);
    const QString anchor = heading.trimmed().toLower().remove(punctuation).replace(' ', '-');
    const qsizetype before = m_seen.count(anchor);
    m_seen << anchor;
    return before == 0 ? anchor : QString("%1-%2").arg(anchor).arg(before);
}

} // namespace sandtable
