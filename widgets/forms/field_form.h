#pragma once

#include "widgets/common/controls.h"
#include "widgets/forms/form_target.h"

#include <QLineEdit>
#include <QScrollArea>
#include <QWidget>

#include <map>

namespace sandtable {

class FieldRow;

/// A form generated from field descriptions, in groups, with a filter box and help for the field in use.
class FieldForm : public QWidget {
    Q_OBJECT

public:
    FieldForm(const char* name, std::unique_ptr<FormTarget> target);
    ~FieldForm() override;

    /// The key may lead on into the field's parts. Does nothing for one that the form does not have.
    void focusField(std::string_view key);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    struct Heading {
        QWidget* whole;
        /// Checked while the group's tucked rows are shown.
        QToolButton* more;
    };

    QWidget* makeRows();
    Heading makeHeading(std::string_view group);
    void fitSummary();
    /// For when the target's fields have changed.
    void remakeRows();
    void refresh();
    void filter();

    std::unique_ptr<FormTarget> m_target;
    QLabel* m_title = makeLabel({}, "headline");
    QLabel* m_notice = makeLabel({}, "shared", "notice");
    QLabel* m_summary = makeWrappingLabel({}, "summary", "summary");
    QScrollArea* m_summaryScroll = new QScrollArea;
    std::vector<const FieldInfo*> m_fields;
    QLineEdit* m_filter = new QLineEdit;
    QScrollArea* m_scroll = new QScrollArea;
    QLabel* m_empty = makeWrappingLabel({}, "muted");
    QLabel* m_help = makeLabel({}, "help");
    std::vector<FieldRow*> m_rows;
    std::map<std::string_view, Heading> m_headings;
};

} // namespace sandtable
