#pragma once

#include <QWidget>

namespace sandtable {

class NoteList;
class SampleGallery;

/// The ways to begin: something new, something recent, or a sample.
class StartPage : public QWidget {
    Q_OBJECT

public:
    /// Each action gets a button.
    explicit StartPage(const QList<QAction*>& ways);

    const SampleGallery& gallery() const { return *m_gallery; }

signals:
    void openRequested(const QString& path);
    /// Into `rulebooks()`.
    void rulebookChosen(std::size_t index);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeRulebookButton();

    SampleGallery* m_gallery;
    QWidget* m_recentHeading;
    NoteList* m_recent;
    QStringList m_recentPaths;
};

} // namespace sandtable
