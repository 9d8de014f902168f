//! `miti quiz`

use serde_json::json;

use super::context::{Context, Seed};
use super::exit::Exit;
use super::listing::ListingOptions;
use super::paper::OnPaper;
use super::selection::Selection;
use super::ui;
use super::ui::format::Format;
use super::ui::prompt::Prompt;
use crate::api::lookup::ShowRequest;
use crate::api::quiz::{AnswerRequest, Question, QuestionKind, QuizRequest};
use crate::api::{Command, Database};
use crate::error::Result;
use crate::language::{Language, phrase};

/// Take a quiz, or set one for others
///
/// What you miss comes back in later quizzes, unless they have a --seed. With --json, --format or
/// --output the questions are written out with their answers, and nothing is remembered.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  miti quiz
  miti quiz --kind spelling --kind reading --tier 1
  miti quiz --list unit3.txt --count 8 --title 第三单元 --output unit3.docx")]
pub struct Args {
    /// A kind of question; repeat it for several [default: all six in turn]
    #[arg(long)]
    kind: Vec<QuestionKind>,
    /// How many questions
    #[arg(long, value_name = "N", default_value_t = QuizRequest::default().count)]
    count: usize,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    listing: ListingOptions,
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    paper: OnPaper,
}

impl Args {
    pub fn run(self, context: &Context) -> Result<Exit> {
        let listing = self.listing.open_for_documents(context)?;
        let paper = self.paper.request(&listing)?;
        let database = context.database()?.with_language(listing.language());
        let selection = self.selection.read(&database)?;
        let request = QuizRequest {
            kinds: self.kind,
            count: self.count,
            seed: self.seed.seed,
            selection,
            ..QuizRequest::default()
        };
        if listing.format.is_document() {
            listing.write_document(&database, paper.quiz(request))?;
        } else if context.json || self.listing.is_given() {
            let quiz = database.quiz(&request)?;
            let is_flat = !matches!(listing.format, Format::Json | Format::Jsonl);
            let records = Vec::from_iter(
                quiz.questions.iter().map(|question| if is_flat { flat(question) } else { json!(question) }),
            );
            let columns = ["prompt", "A", "B", "C", "D", "answer", "word", "kind"];
            listing.print(&quiz, &columns, &records, || with_key(&quiz.questions, listing.language()))?;
        } else {
            take(context, &database, &database.quiz(&request.review(self.seed.seed.is_none()))?.questions)?;
        }
        Ok(Exit::Done)
    }
}

fn flat(question: &Question) -> serde_json::Value {
    let mut record = json!(question);
    Question::LETTERS
        .iter()
        .zip(&question.choices)
        .for_each(|(letter, choice)| record[letter.to_string()] = json!(choice));
    record
}

fn asked(number: usize, question: &Question, language: Language) -> String {
    let choices =
        Question::LETTERS.iter().zip(&question.choices).map(|(letter, choice)| format!("{letter}. {choice}"));
    let again =
        if question.review { format!(" {}", language.say(phrase!("quiz.again"))) } else { String::new() };
    format!(
        "{number}. {}{again}\n   {}\n   {}",
        question.instruction,
        question.prompt,
        ui::joined(choices, "   ")
    )
}

fn with_key(questions: &[Question], language: Language) -> String {
    let asked = (1..).zip(questions).map(|(number, question)| asked(number, question, language));
    let key =
        (1..).zip(questions).map(|(number, question)| format!("{number}. {}", question.answer_letter()));
    format!(
        "{}\n\n{}\n{}",
        ui::joined(asked, "\n\n"),
        language.say(phrase!("paper.key")),
        ui::joined(key, "  ")
    )
}

fn take(context: &Context, database: &Database, questions: &[Question]) -> Result<()> {
    let (language, mut prompt) = (context.language(), Prompt::new()?);
    let (mut answered, mut missed) = (0, Vec::new());
    context.note(phrase!("quiz.how"));
    for question in questions {
        context.reporter.clear();
        ui::say(format!("\n{}", asked(answered + 1, question, language)))?;
        let Some(choice) = choice_for(question, &mut prompt, context)? else { break };
        let answer = AnswerRequest::new(question, choice);
        database.quiz_answer(&answer)?;
        answered += 1;
        missed.extend((!answer.correct).then_some(&question.word));
        let verdict =
            language.say(if answer.correct { phrase!("quiz.right") } else { phrase!("quiz.wrong") });
        ui::say(
            verdict
                + &language.say(phrase!(
                    "quiz.answer-is",
                    letter = question.answer_letter(),
                    answer = question.answer
                )),
        )?;
        if let Some(entry) = database.show(&ShowRequest::new(question.word.as_str()))?.entry {
            let english = entry.english.filter(|english| {
                language == Language::English && Some(english) != entry.explanation.as_ref()
            });
            let lines = [
                Some(format!("{}  {}", entry.word, entry.pinyin)),
                entry.explanation,
                english,
                entry.example,
            ];
            context.narrate(ui::joined(lines.iter().flatten().map(|line| format!("   {line}")), "\n"))?;
        }
    }
    context.narrate(format!(
        "\n{}",
        language.say(phrase!("quiz.score", correct = answered - missed.len(), answered = answered))
    ))?;
    if missed.is_empty() {
        Ok(())
    } else {
        context.narrate(language.say(phrase!("quiz.comes-back", words = language.list(missed))))
    }
}

/// `None` once the user leaves.
fn choice_for<'a>(question: &'a Question, prompt: &mut Prompt, context: &Context) -> Result<Option<&'a str>> {
    while let Some(line) = prompt.command("> ")?.filter(|line| Command::of(line) != Some(Command::Resign)) {
        match question.choice_meant_by(&line) {
            None => context.note(phrase!("quiz.how")),
            choice => return Ok(choice),
        }
    }
    Ok(None)
}
