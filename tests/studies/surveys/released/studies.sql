BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE answers (
	participant_id TEXT NOT NULL, 
	step TEXT NOT NULL, 
	question TEXT NOT NULL, 
	survey TEXT NOT NULL, 
	stage TEXT NOT NULL, 
	round INTEGER, 
	value JSON NOT NULL, 
	answered_at DATETIME NOT NULL, 
	PRIMARY KEY (participant_id, step, question), 
	FOREIGN KEY(participant_id) REFERENCES participants (id)
);
INSERT INTO "answers" VALUES('P-ZMHQ9-H53SM','intake:form','job','form','intake',NULL,'"None"','2026-12-26 20:19:22.910749');
INSERT INTO "answers" VALUES('P-ZMHQ9-H53SM','intake:form','order','form','intake',NULL,'["b", "a"]','2026-12-26 20:19:22.935109');
INSERT INTO "answers" VALUES('P-ZMHQ9-H53SM','intake:form','tools','form','intake',NULL,'["Pen", "other"]','2026-12-26 20:19:22.956729');
INSERT INTO "answers" VALUES('P-ZMHQ9-H53SM','intake:form','tools-Comment','form','intake',NULL,'"Chalk"','2026-12-26 20:19:22.986295');
INSERT INTO "answers" VALUES('P-ZMHQ9-H53SM','intake:form','uses','form','intake',NULL,'[{"value": "Laptop"}, {"value": "Tablet", "comment": "old"}]','2026-12-26 20:19:23.012645');
INSERT INTO "answers" VALUES('P-ZMHQ9-H53SM','intake:form','mood','form','intake',NULL,'{"calm": 2}','2026-12-26 20:19:23.037420');
INSERT INTO "answers" VALUES('P-ZMHQ9-H53SM','intake:form','play','form','intake',NULL,'{"day": {"hours": 2}}','2026-12-26 20:19:23.055704');
INSERT INTO "answers" VALUES('P-ZMHQ9-H53SM','intake:form','play-total','form','intake',NULL,'{"hours": 2}','2026-12-26 20:19:23.078081');
INSERT INTO "answers" VALUES('P-ZMHQ9-H53SM','intake:form','week','form','intake',NULL,14,'2026-12-26 20:19:23.100852');
INSERT INTO "answers" VALUES('P-ZMHQ9-H53SM','intake:form','pets','form','intake',NULL,'[{"called": "Rex"}, {"called": "Tom"}]','2026-12-26 20:19:23.120029');
CREATE TABLE attention (
	session_id TEXT NOT NULL, 
	robot TEXT NOT NULL, 
	seq INTEGER NOT NULL, 
	tick INTEGER NOT NULL, 
	hidden BOOLEAN NOT NULL, 
	idle BOOLEAN NOT NULL, 
	delay_ms FLOAT, 
	PRIMARY KEY (session_id, robot, seq)
);
CREATE TABLE definitions (
	study TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	"plan" JSON NOT NULL, 
	created_at DATETIME NOT NULL, 
	PRIMARY KEY (study, number), 
	FOREIGN KEY(study) REFERENCES studies (name)
);
INSERT INTO "definitions" VALUES('old',1,'{"format": 1, "rules": 1, "definition": {"scenario": "paper", "set": {}, "seats": [{"kind": "human", "controller": null, "options": {}, "role": null, "label": null}, {"kind": "human", "controller": null, "options": {}, "role": null, "label": null}], "roles": {}, "show": {"briefing": true, "hints": true, "replies": true, "rings": true, "team": true, "beliefs": true, "score": true, "clock": true}, "label_ai": true, "instructions": null, "probes": [], "dropouts": {"grace_s": 30.0, "policy": "continue", "pause_s": 120.0, "then": "continue", "controller": {"kind": "controller", "controller": "bayes", "options": {}, "role": null, "label": null}}, "format": 1, "name": "old", "revision": 1, "title": "A study of teamwork", "ids": {"parameter": ["PROLIFIC_PID", "workerId"], "keep": ["STUDY_ID", "SESSION_ID", "assignmentId", "hitId"], "generate": false}, "consent": "Do you agree?", "device": null, "tutorial": null, "surveys": {"intake": [{"survey": "form.json", "name": "form", "require": {"order": {"one_of": ["a"], "min": null, "max": null}}}], "before": [], "each_round": [], "after": []}, "lobby": {"groups": "automatic", "hold_start": false, "timeout_s": 300.0, "on_timeout": "release", "fill_with": {"kind": "controller", "controller": "bayes", "options": {}, "role": null, "label": null}, "disguise_s": 20.0}, "rounds": 1, "seeds": [], "conditions": {}, "assignment": {"design": "between", "seed": "1", "cap": null}, "limits": {"away_s": 600.0, "idle_s": 1800.0, "hidden_s": 60.0, "team_s": 300.0}, "debrief": null, "endings": {"completed": {"code": null, "redirect": null, "text": null}, "lobby_timed_out": {"code": null, "redirect": null, "text": null}, "screened_out": {"code": null, "redirect": null, "text": null}, "team_broke_up": {"code": null, "redirect": null, "text": null}, "withdrew": {"code": null, "redirect": null, "text": null}, "abandoned": {"code": null, "redirect": null, "text": null}}, "bonus": {"per_round": 0.0, "per_lobby_minute": 0.0, "max": null}}, "surveys": {"form": {"elements": [{"type": "image", "name": "near", "imageLink": "robot.svg"}, {"type": "image", "name": "far", "imageLink": "https://example.org/robot.png"}, {"type": "text", "name": "job", "title": {"default": "Job", "de": "Beruf"}, "isRequred": true}, {"type": "ranking", "name": "order", "choices": ["a", "b"]}, {"type": "checkbox", "name": "tools", "choices": ["Pen", "Ink"], "showOtherItem": true, "otherText": "Else"}, {"type": "checkbox", "name": "uses", "choices": ["Laptop", {"value": "Tablet", "showCommentArea": true}]}, {"type": "matrix", "name": "mood", "rows": ["calm"], "columns": [1, 2], "isRequired": "false"}, {"type": "matrixdropdown", "name": "play", "rows": ["day"], "columns": [{"name": "hours", "cellType": "text", "totalType": "sum"}]}, {"type": "paneldynamic", "name": "pets", "templateElements": [{"type": "text", "name": "called"}]}], "calculatedValues": [{"name": "week", "expression": "{play-total.hours} * 7", "includeIntoResult": true}]}}, "conditions": {"main": {"scenario": {"map": {"width": 20.0, "height": 20.0, "walls": [[-4.0, 6.0, -4.0, 10.0], [-6.0, 4.0, -10.0, 4.0], [4.0, 6.0, 4.0, 10.0], [6.0, 4.0, 10.0, 4.0], [4.0, -6.0, 4.0, -10.0], [6.0, -4.0, 10.0, -4.0], [-4.0, -6.0, -4.0, -10.0], [-6.0, -4.0, -10.0, -4.0]], "rooms": [{"x": [-10.0, -4.0], "y": [4.0, 10.0]}, {"x": [4.0, 10.0], "y": [4.0, 10.0]}, {"x": [4.0, 10.0], "y": [-10.0, -4.0]}, {"x": [-10.0, -4.0], "y": [-10.0, -4.0]}]}, "robots": 2, "objects": 20, "duration_s": 1200.0, "sensing_radius": 2.0, "strength_radius": 3.0, "reach": 1.0, "communication_radius": 5.0, "view_radius": null, "goal_radius": 3.0, "danger_probability": 0.3, "weight_decay": 0.5, "sensor_accuracy": [0.5, 1.0], "max_speed": 1.0, "loaded_speed_factor": 0.7, "pick_up_s": 1.0, "put_down_s": 1.0, "robot_radius": 0.25, "object_size": 0.4, "chat": "templates", "codec": "english", "hearing": "all", "utterance_characters": 1000, "utterances_per_second": 5, "feedback": "end", "display": "both", "format": 1, "name": "paper", "description": "The paper''s mission. Five robots have 20 minutes to find the dangerous objects among 20.", "scripted_robots": {}, "scripted_objects": {}, "code": null}, "seats": [{"kind": "human", "controller": null, "options": {}, "role": null, "label": null}, {"kind": "human", "controller": null, "options": {}, "role": null, "label": null}], "show": {"briefing": true, "hints": true, "replies": true, "rings": true, "team": true, "beliefs": true, "score": true, "clock": true}, "label_ai": true, "instructions": null, "probes": [], "dropouts": {"grace_s": 30.0, "policy": "continue", "pause_s": 120.0, "then": "continue", "controller": {"kind": "controller", "controller": "bayes", "options": {}, "role": null, "label": null}}}}, "code": {}}','2026-12-26 20:19:22.010472');
CREATE TABLE groups (
	id TEXT NOT NULL, 
	study TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	cell TEXT NOT NULL, 
	place INTEGER NOT NULL, 
	status TEXT NOT NULL, 
	round INTEGER NOT NULL, 
	held BOOLEAN NOT NULL, 
	filled BOOLEAN NOT NULL, 
	excluded TEXT, 
	formed_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(study) REFERENCES studies (name)
);
CREATE TABLE identities (
	participant_id TEXT NOT NULL, 
	study TEXT NOT NULL, 
	recruitment_id TEXT NOT NULL, 
	parameters JSON NOT NULL, 
	PRIMARY KEY (participant_id), 
	FOREIGN KEY(participant_id) REFERENCES participants (id), 
	FOREIGN KEY(study) REFERENCES studies (name), 
	CONSTRAINT one_participant_for_each_id UNIQUE (study, recruitment_id)
);
INSERT INTO "identities" VALUES('P-ZMHQ9-H53SM','old','ann','{"PROLIFIC_PID": "ann"}');
CREATE TABLE participants (
	id TEXT NOT NULL, 
	study TEXT NOT NULL, 
	definition INTEGER NOT NULL, 
	token TEXT NOT NULL, 
	step TEXT NOT NULL, 
	outcome TEXT, 
	reason TEXT, 
	code TEXT, 
	group_id TEXT, 
	position INTEGER, 
	lobby_wait_s FLOAT NOT NULL, 
	device JSON, 
	excluded TEXT, 
	consented_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	withdrawn_at DATETIME, 
	PRIMARY KEY (id), 
	FOREIGN KEY(group_id) REFERENCES groups (id), 
	FOREIGN KEY(study) REFERENCES studies (name)
);
INSERT INTO "participants" VALUES('P-ZMHQ9-H53SM','old',1,'a8573e88e4f1442dd3fb188826aaab71d52e48a6','intake:form',NULL,NULL,NULL,NULL,NULL,0.0,NULL,NULL,'2026-12-26 20:19:22.866098',NULL,NULL);
CREATE TABLE probe_answers (
	session_id TEXT NOT NULL, 
	participant_id TEXT NOT NULL, 
	probe TEXT NOT NULL, 
	occurrence INTEGER NOT NULL, 
	question TEXT NOT NULL, 
	value JSON NOT NULL, 
	answered_at DATETIME NOT NULL, 
	PRIMARY KEY (session_id, participant_id, probe, occurrence, question), 
	FOREIGN KEY(participant_id) REFERENCES participants (id)
);
CREATE TABLE probe_askings (
	session_id TEXT NOT NULL, 
	participant_id TEXT NOT NULL, 
	probe TEXT NOT NULL, 
	occurrence INTEGER NOT NULL, 
	robot TEXT NOT NULL, 
	tick INTEGER NOT NULL, 
	object INTEGER, 
	asked_at DATETIME NOT NULL, 
	closed_at DATETIME, 
	outcome TEXT NOT NULL, 
	PRIMARY KEY (session_id, participant_id, probe, occurrence), 
	FOREIGN KEY(participant_id) REFERENCES participants (id)
);
CREATE TABLE redactions (
	session_id TEXT NOT NULL, 
	robot TEXT NOT NULL, 
	study TEXT NOT NULL, 
	PRIMARY KEY (session_id, robot), 
	FOREIGN KEY(study) REFERENCES studies (name)
);
CREATE TABLE seats (
	session_id TEXT NOT NULL, 
	robot TEXT NOT NULL, 
	participant_id TEXT NOT NULL, 
	dropouts INTEGER NOT NULL, 
	PRIMARY KEY (session_id, robot), 
	FOREIGN KEY(participant_id) REFERENCES participants (id), 
	FOREIGN KEY(session_id) REFERENCES sessions (id)
);
CREATE TABLE sessions (
	id TEXT NOT NULL, 
	study TEXT NOT NULL, 
	definition INTEGER NOT NULL, 
	group_id TEXT NOT NULL, 
	round INTEGER NOT NULL, 
	condition TEXT NOT NULL, 
	seed TEXT NOT NULL, 
	ending TEXT, 
	created_at DATETIME NOT NULL, 
	ended_at DATETIME, 
	PRIMARY KEY (id), 
	FOREIGN KEY(group_id) REFERENCES groups (id), 
	FOREIGN KEY(study) REFERENCES studies (name)
);
CREATE TABLE studies (
	name TEXT NOT NULL, 
	secret TEXT NOT NULL, 
	is_open BOOLEAN NOT NULL, 
	holds_start BOOLEAN NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "studies" VALUES('old','b5500f7608a350dfdf01f113ad622e1b',1,0);
CREATE TABLE tutorial_skills (
	participant_id TEXT NOT NULL, 
	skill TEXT NOT NULL, 
	session_id TEXT NOT NULL, 
	tick INTEGER NOT NULL, 
	PRIMARY KEY (participant_id, skill), 
	FOREIGN KEY(participant_id) REFERENCES participants (id)
);
CREATE TABLE tutorials (
	session_id TEXT NOT NULL, 
	participant_id TEXT NOT NULL, 
	PRIMARY KEY (session_id), 
	FOREIGN KEY(participant_id) REFERENCES participants (id)
);
CREATE TABLE visits (
	participant_id TEXT NOT NULL, 
	step TEXT NOT NULL, 
	entered_at DATETIME NOT NULL, 
	PRIMARY KEY (participant_id, step), 
	FOREIGN KEY(participant_id) REFERENCES participants (id)
);
INSERT INTO "visits" VALUES('P-ZMHQ9-H53SM','intake:form','2026-12-26 20:19:22.866238');
CREATE TABLE withdrawals (
	study TEXT NOT NULL, 
	digest TEXT NOT NULL, 
	code TEXT NOT NULL, 
	PRIMARY KEY (study, digest), 
	FOREIGN KEY(study) REFERENCES studies (name)
);
CREATE INDEX ix_groups_study ON groups (study);
CREATE INDEX ix_redactions_study ON redactions (study);
CREATE INDEX ix_participants_study ON participants (study);
CREATE INDEX ix_sessions_study ON sessions (study);
CREATE INDEX ix_identities_study ON identities (study);
COMMIT;
