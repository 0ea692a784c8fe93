#pragma once

#include <QStringList>

#include <vector>

// The pages of docs/, as they are built into the program. A topic is a page with any heading: "editing.md#forms".
namespace sandtable {

struct ManualSection {
    QString heading;
    /// As links name it.
    QString anchor;
    /// Markdown, up to the next heading.
    QString text;
};

struct ManualPage {
    QString file;
    QString title;
    /// The first has the title as its heading.
    std::vector<ManualSection> sections;
};

struct ManualHit {
    QString topic;
    QString heading;
    QString pageTitle;
};

/// In the order in which the README lists them.
const std::vector<ManualPage>& manualPages();
/// Null if there is none of that name.
const ManualPage* findManualPage(const QString& file);
/// The resource that a path from docs/ leads to.
QString manualResource(const QString& path);
/// A page without its comments, or any other file that a page links to as a listing. Empty if there is no such file.
QString manualMarkdown(const QString& path);
bool isInManual(const QString& topic);
/// The sections that have every word: first those that have them in their heading, then by how often.
std::vector<ManualHit> searchManual(const QStringList& words);

/// Names headings as GitHub does, so that the same links work there and here. A repeated one gets a number.
class HeadingAnchors {
public:
    QString next(const QString& heading);

private:
    QStringList m_seen;
};

} // namespace sandtable
