#pragma once

#include "widgets/common/controls.h"
#include "widgets/forms/form_target.h"

#include <QLineEdit>
#include <QScrollArea>
#include <QWidget>

#include <map>

namespace sandtable {

class FieldGroupBox;
class FieldRow;

/// A form generated from field descriptions, in groups, with a filter box and help for the field in use.
class FieldForm : public QWidget {
    Q_OBJECT

public:
    FieldForm(const char* name, std::unique_ptr<FormTarget> target);
    ~FieldForm() override;

    /// Makes its rows, as being shown does. They are slow to make, and a tab has several forms that may never be seen.
    void prepare();
    /// Frees them until they are next needed. None may be in use.
    void release();
    /// The key may lead on into the field's parts. Does nothing for one that the form does not have.
    void focusField(std::string_view key);
    /// Puts a link at the end of the group that the field is in.
    void offerNear(std::string_view key, QAction* action);

protected:
    void showEvent(QShowEvent* /*event*/) override { prepare(); }
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeRows();
    void forgetRows();
    void explain(const FieldRow& row);
    void fitHelp();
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
    QLabel* m_help = makeLabel({}, "help", "fieldHelp");
    bool m_helpTellsAProblem = false;
    std::vector<FieldRow*> m_rows;
    std::map<std::string_view, FieldGroupBox*> m_groups;
    std::vector<std::pair<std::string_view, QAction*>> m_offers;
    bool m_isPrepared = false;
};

} // namespace sandtable
