#pragma once

#include <QScrollArea>

#include <vector>

namespace sandtable {

/// Lines of a conversation over numbered choices. All its text is plain, and wraps.
class PassageView : public QScrollArea {
    Q_OBJECT

public:
    struct Line {
        enum class Kind : std::uint8_t { Speaker, Speech, Answer, Aside, Fault };

        Kind kind = Kind::Speech;
        QString text;

        bool operator==(const Line&) const = default;
    };

    struct Contents {
        std::vector<Line> lines;
        QStringList choices;
        bool canChoose = false;

        bool operator==(const Contents&) const = default;
    };

    PassageView();

    const Contents& contents() const { return m_contents; }
    void setContents(Contents contents);
    /// Without scrolling.
    int heightAt(int width) const;

signals:
    /// From 1.
    void chosen(int number);

private:
    Contents m_contents;
};

} // namespace sandtable
