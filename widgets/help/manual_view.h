#pragma once

#include <QTextBrowser>

#include <optional>

namespace sandtable {

/// One page of the manual at a time, with its links and a way back.
class ManualView : public QTextBrowser {
    Q_OBJECT

public:
    ManualView();

    const QString& topic() const { return m_visits[m_current].topic; }
    /// The heading of the section at the top of the view.
    QString headingInView() const;
    void visit(const QString& topic);
    /// Back for -1, and forward for 1.
    bool canGo(int by) const;
    void go(int by);
    /// Marks them on this page and those to come.
    void highlight(const QStringList& words);

signals:
    void visited();

protected:
    QVariant loadResource(int type, const QUrl& name) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    struct Visit {
        QString topic;
        /// In the text, of what was at the top of the view when it was left.
        int position = 0;
    };

    void follow(const QUrl& link);
    void load(const QString& path);
    void fitPictures();
    /// So that the last heading too can be brought to the top.
    void padTheEnd();
    int positionOf(const QString& anchor) const;
    int positionInView() const;
    void scrollToPosition(int position);

    std::vector<Visit> m_visits{{}};
    std::size_t m_current = 0;
    QString m_path;
    QStringList m_words;
    /// Tells the theme that the page was styled in.
    QColor m_styledOn;
    /// What stays at the top as the text wraps anew, until the reader scrolls.
    std::optional<int> m_pinned;
};

} // namespace sandtable
